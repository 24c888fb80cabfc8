// The page around the terminal: finding its parts, its dialog, and its switches.

export const HAS_FINGER = matchMedia("(pointer: coarse)").matches;

export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
  return found;
}

export function button(id: string): HTMLButtonElement {
  return element(id, HTMLButtonElement);
}

/** `then` is called once the dialog is closed. */
export function tell(title: string, text: string, label = "Close", then?: () => void): void {
  const dialog = element("dialog", HTMLDialogElement);
  element("dialog-title", HTMLElement).textContent = title;
  element("dialog-text", HTMLElement).textContent = text;
  button("dialog-close").textContent = label;
  dialog.onclose = then ?? null;
  if (!dialog.open) dialog.showModal();
}

/** A checkbox that is remembered, where the browser allows that. `apply` is called now, and at each change. */
export function switchFor(id: string, isOnAtFirst: boolean, apply: (isOn: boolean) => void): void {
  const box = element(id, HTMLInputElement);
  const key = `brittle-${id}`;
  box.checked = isOnAtFirst;
  box.onchange = () => apply(box.checked);
  try {
    box.checked = (localStorage.getItem(key) ?? String(isOnAtFirst)) === "true";
    box.addEventListener("change", () => localStorage.setItem(key, String(box.checked)));
  } catch {
    // Then it lasts as long as the page.
  }
  apply(box.checked);
}
