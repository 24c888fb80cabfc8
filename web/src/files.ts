// Files that come in by the button or by being dropped, and files that are downloaded.

import { button, element, tell } from "./elements";
import { pageWith } from "./embedded";
import type { Download, Message } from "./protocol";

const LARGEST_FILE = 250_000_000;
/** A download may take this long to begin. */
const KEEP_URL = 60_000;

export function listenForFiles(send: (message: Message) => void): void {
  const picker = element("picker", HTMLInputElement);
  button("open").onclick = button("import").onclick = () => picker.click();
  picker.onchange = () => {
    void open([...(picker.files ?? [])], send);
    // So that an author can choose the same file again.
    picker.value = "";
  };
  window.ondragover = (drag) => {
    drag.preventDefault();
    document.body.classList.add("is-dragged-over");
  };
  window.ondragleave = () => document.body.classList.remove("is-dragged-over");
  window.ondrop = (drop) => {
    drop.preventDefault();
    document.body.classList.remove("is-dragged-over");
    void open([...(drop.dataTransfer?.files ?? [])], send);
  };
  for (const what of ["log", "journal", "everything", "campaign"] as const) {
    button(`download-${what}`).onclick = () => send({ kind: "download", what });
  }
}

async function open([file, ...others]: File[], send: (message: Message) => void): Promise<void> {
  if (!file) return;
  const refusal = `${file.name} cannot be opened`;
  if (others.length > 0) {
    tell("Open one file at a time", "A campaign of several files opens as a zip of its folder.");
  } else if (file.size > LARGEST_FILE) {
    tell(refusal, "It is larger than the limit of 250 MB.");
  } else {
    try {
      send({ kind: "open", name: file.name, bytes: new Uint8Array(await file.arrayBuffer()), isInPage: false });
    } catch {
      tell(refusal, "The browser cannot read it. If it is a folder, zip it and open the zip.");
    }
  }
}

/** `campaign` is the name of the file that the player's dungeon came from. */
export async function download(what: Download, bytes: Uint8Array<ArrayBuffer>, campaign: string): Promise<void> {
  const names = {
    log: "GameSessionHistory.txt",
    journal: "run.brittle",
    everything: `brittle-${new Date().toISOString().slice(0, 10)}.zip`,
    campaign: `${campaign.replace(/\.[^.]*$/, "")}.html`,
  };
  // With any other type, some browsers add an extension.
  const file = new Blob([bytes], { type: "application/octet-stream" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(what === "campaign" ? await pageWith(campaign, file) : file);
  link.download = names[what];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL);
}
