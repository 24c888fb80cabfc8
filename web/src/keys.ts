// The row of keys for a tablet. It has those that the screen's bottom line names.

import { element } from "./elements";
import type { KeyGroup } from "./protocol";

/** These keep their places at the two ends, whatever the screen. */
const FIXED = ["Esc", "Enter"];

const row = element("keys", HTMLElement);
let shown = "";

export function listenToKeys(press: (name: string) => void): void {
  // The terminal keeps the focus.
  row.onmousedown = (event) => event.preventDefault();
  row.onclick = ({ target }) => {
    const name = target instanceof Element ? target.closest("button")?.dataset.key : undefined;
    if (name !== undefined) press(name);
  };
}

export function showKeys(groups: KeyGroup[]): void {
  const description = JSON.stringify(groups);
  if (description === shown) return;
  shown = description;

  for (const fixed of FIXED) {
    const group = groups.find(({ keys }) => keys.some(([name]) => name === fixed));
    element(`meaning-of-${fixed}`, HTMLElement).textContent = group?.meaning ?? "";
  }
  const buttons = [];
  for (const { keys, meaning } of groups) {
    for (const [name, label] of keys) {
      if (!FIXED.includes(name)) buttons.push(keyButton(name, label, meaning));
    }
  }
  element("other-keys", HTMLElement).replaceChildren(...buttons);
}

function keyButton(name: string, label: string, meaning: string): HTMLButtonElement {
  const button = document.createElement("button");
  button.dataset.key = name;
  button.appendChild(document.createElement("b")).textContent = label === "Backspace" ? "⌫" : label;
  button.appendChild(document.createElement("small")).textContent = meaning;
  return button;
}
