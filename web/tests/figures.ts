// The page's figures in docs/performance.md. $BRITTLE names the native program that it is measured beside.

import { statSync } from "node:fs";
import { Computer, PAGE, PAGE_FILE } from "./browser";

const CLASSES = ["knight", "smith", "archer", "potioneer"];
const DESCENTS = 12;
const STARTS = 7;

function report(what: string, values: number[], unit: string): void {
  const sorted = values.toSorted((a, b) => a - b);
  const [median = NaN, worst = NaN] = [sorted[Math.floor(sorted.length / 2)], sorted.at(-1)];
  console.log(`${what}: median ${median.toPrecision(3)}${unit}, worst ${worst.toPrecision(3)}${unit}`);
}

/** In a browser that has never seen the page: when the text first shows, and the longest pause of the page after its first frame. */
async function visit(link: string, text: string): Promise<{ first: number; shown: number; pause: number }> {
  await using computer = new Computer();
  await (
    await computer.context()
  ).addInitScript(`
    const times = { pause: 0 };
    let last;
    window.measured = new Promise((resolve) => setInterval(() => {
      const now = performance.now();
      const buffer = window.terminal?.buffer.active;
      const screen = Array.from({ length: buffer?.length ?? 0 }, (_, y) => buffer.getLine(y).translateToString()).join("");
      if (times.first) times.pause = Math.max(times.pause, now - last);
      if (screen.trim()) times.first ??= now;
      if (screen.includes(${JSON.stringify(text)})) resolve({ ...times, shown: now });
      last = now;
    }, 10));`);
  const { page } = await computer.open(PAGE + link);
  return await page.evaluate("measured");
}

console.log(`The page: ${(statSync(PAGE_FILE).size / 1e6).toFixed(2)} MB`);
const starts = [];
for (let nth = 0; nth < STARTS; nth++) starts.push((await visit("", "High scores")).shown);
report("Until the title", starts, " ms");

const [times, ratios, pauses]: [number[], number[], number[]] = [[], [], []];
for (let nth = 0; nth < DESCENTS; nth++) {
  const link = `descent&class=${CLASSES[nth % 4] ?? ""}&rank=${(nth % 3) * 5}&seed=${9001 + nth}`;
  await using computer = new Computer();
  const began = performance.now();
  computer.brittle(`generate${link.replace(/^|&/g, " --").replaceAll("=", " ")} --out it`);
  const native = performance.now() - began;
  const { first, shown, pause } = await visit(`#${link}`, "menu");
  times.push(shown - first);
  ratios.push((shown - first) / native);
  pauses.push(pause);
}
report("Making a Descent", times, " ms");
report("The same, against the native program", ratios, " times");
report("The page's longest pause meanwhile", pauses, " ms");
