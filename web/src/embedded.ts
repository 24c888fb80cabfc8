// What the page carries in its `<script type="text/plain">` elements: the wasm, the fonts, and perhaps a campaign.

import { element } from "./elements";

/** Taken before anything is drawn. */
const untouched = document.documentElement.cloneNode(true) as HTMLElement;

export function embeddedText(id: string): string {
  return element(id, HTMLScriptElement).text;
}

/** `bundle.ts` has packed it as a `data:` URL of gzip. */
export async function unpacked(id: string): Promise<ArrayBuffer> {
  const packed = await fetch(embeddedText(id));
  return new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export async function embeddedCampaign(): Promise<{ name: string; bytes: Uint8Array } | null> {
  const { dataset, text } = element("campaign", HTMLScriptElement);
  if (dataset.name === undefined) return null;
  return { name: dataset.name, bytes: new Uint8Array(await (await fetch(text)).arrayBuffer()) };
}

/** This page, with that file inside. */
export async function pageWith(name: string, file: Blob): Promise<Blob> {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((resolve) => (reader.onloadend = resolve));
  const page = untouched.cloneNode(true) as HTMLElement;
  const holder = page.querySelector("#campaign");
  holder?.setAttribute("data-name", name);
  holder?.replaceChildren(reader.result as string);
  return new Blob(["<!doctype html>\n", page.outerHTML], { type: "text/html" });
}
