// Puts the page together. The game itself, with all of its screens, is in `crates/`.

import { arrangeRows, showBar } from "./bar";
import { button, element, switchFor, tell } from "./elements";
import { embeddedCampaign, unpacked } from "./embedded";
import { download, listenForFiles } from "./files";
import { Game } from "./game";
import { listenToKeys, showKeys } from "./keys";
import type { Message, Turn } from "./protocol";
import { loadFonts, Screen } from "./screen";
import { Storage, type Written } from "./storage";

/** The tab's history keeps it, so that a reload goes on with the run and does not follow the link again. */
type Place = { playing: string | null } | null;

const link = location.hash;
const reload = (): void => location.reload();

async function firstMessages(): Promise<Message[]> {
  const messages: Message[] = [];
  const campaign = await embeddedCampaign();
  if (campaign) messages.push({ kind: "open", ...campaign, isInPage: true });
  const place = history.state as Place;
  if (place === null) {
    messages.push({ kind: "link", fields: [...new URLSearchParams(link.slice(1))] });
  } else if (place.playing !== null) {
    messages.push({ kind: "resume", run: place.playing });
  }
  return messages;
}

function show(screen: Screen, { update, downloads }: Turn, written: Written): void {
  screen.terminal.write(update.frame);
  showBar(update, written);
  showKeys(update.keys);
  const isUnsaved = written !== "stored" && update.changes.length > 0;
  window.onbeforeunload = isUnsaved ? (leaving) => leaving.preventDefault() : null;
  if (update.notice) tell(update.notice.title, update.notice.text);
  for (const [what, bytes] of downloads) void download(what, bytes, update.campaign ?? "");
  // After the link has changed, the place in the history is already the next page's.
  if (location.hash === link && update.playing !== ((history.state as Place)?.playing ?? null)) {
    history.replaceState({ playing: update.playing } satisfies Place, "");
  }
}

function listenToBar(screen: Screen): void {
  const { terminal } = screen;
  switchFor("screen-reader", false, (isOn) => (terminal.options.screenReaderMode = isOn));
  button("keyboard").onclick = () => screen.allowKeyboardOnScreen(terminal.textarea?.inputMode === "none");
  button("licences").onclick = async () => tell("Licences", new TextDecoder().decode(await unpacked("licence-texts")));

  // After anything else, the keys go to the game again.
  const menu = element("menu", HTMLDetailsElement);
  const dialog = element("dialog", HTMLDialogElement);
  dialog.addEventListener("close", () => terminal.focus());
  menu.ontoggle = () => {
    if (!menu.open && !dialog.open) terminal.focus();
  };
  menu.onkeydown = ({ key }) => {
    if (key === "Escape") menu.open = false;
  };
  window.onclick = ({ target }) => {
    if (dialog.open || (target instanceof Element && target.closest("summary, #menu label"))) return;
    menu.open = false;
    terminal.focus();
  };
}

function failed(reason: string): void {
  tell(
    "Brittle has failed",
    `A reload goes on from what was saved. Please report this:\n\n${reason}`,
    "Reload",
    reload,
  );
}

async function main(): Promise<void> {
  const [module, storage, opening] = await Promise.all([
    unpacked("wasm").then((bytes) => WebAssembly.compile(bytes)),
    Storage.open(),
    firstMessages(),
    loadFonts(),
  ]);
  arrangeRows();
  const first: Message[] = [];
  let send = (message: Message): void => void first.push(message);
  const screen = new Screen((message) => send(message));
  const audience = {
    show: (turn: Turn, written: Written) => show(screen, turn, written),
    overtaken: () => {
      tell("Brittle has gone on in another tab", "Your last key here was not played.", "Play here", reload);
    },
    failed,
  };
  const game = new Game(module, storage, audience, [...first, ...opening]);
  send = (message) => game.send(message);

  listenToBar(screen);
  listenForFiles(send);
  listenToKeys((name) => send({ kind: "key", at: performance.now(), name }));
  window.onhashchange = reload;
  window.onfocus = async () => {
    if (game.wasStored && (await storage.isOvertaken())) reload();
  };
  // For scripts that read the screen, such as the tests.
  Object.assign(window, { terminal: screen.terminal });
}

main().catch((error: unknown) => {
  tell("Brittle cannot start in this browser", `It needs one from 2023 or later.\n\n${String(error)}`);
});
