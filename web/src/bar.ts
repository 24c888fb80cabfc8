// The bar above the game, and what it says about storage.

import { button, element, HAS_FINGER, switchFor } from "./elements";
import type { Update } from "./protocol";
import type { Written } from "./storage";

const WAY_OUT = "Play goes on, but closing this tab loses it. More › Export everything keeps a copy.";
const TROUBLES: Partial<Record<Written, string>> = {
  full: `Not saved: this browser's storage is full. ${WAY_OUT}`,
  refused: `Not saved: this browser refuses to store anything, as some do in a private window. ${WAY_OUT}`,
};

function setText(id: string, text: string): void {
  const holder = element(id, HTMLElement);
  // A screen reader may announce even a change to the same.
  if (holder.textContent !== text) holder.textContent = text;
}

/** Shows those of the rows around the game that are wanted. */
export function arrangeRows(): void {
  switchFor("has-keys", HAS_FINGER, (isOn) => (element("keys", HTMLElement).hidden = !isOn));
  // No page can tell a private window from another, so each is told until the player has understood.
  switchFor("knows-storage", false, (knows) => (element("storage-note", HTMLElement).hidden = knows));
  // Some browsers ask the player, so this waits for a moment at which they think of storage.
  element("knows-storage", HTMLElement).onclick = () => {
    if (isSecureContext) void navigator.storage.persist();
  };
}

export function showBar({ run, campaign }: Update, written: Written): void {
  setText("trouble", TROUBLES[written] ?? "");
  setText("run-title", run?.title ?? "");
  element("run", HTMLElement).classList.toggle("has-ended", run?.hasJustEnded ?? false);
  button("download-log").disabled = button("download-journal").disabled = run === null;
  button("download-campaign").disabled = campaign === null;
  setText("campaign-name", campaign ?? "your dungeon");
}
