// Puts everything into one page. `web/build` has made the wasm and the list of the crates' licences.

import { build } from "esbuild";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const OUT = "../target/web";
const MOST_BYTES = 5_000_000;
const FONTS = "node_modules/dejavu-fonts-ttf";
/** Those whose code or glyphs the page holds. */
const PACKAGES = ["@xterm/xterm", "@xterm/addon-fit", "@xterm/addon-webgl", "idb", "dejavu-fonts-ttf"];

async function bundled(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: ["chrome110", "firefox115", "safari16.4"],
    legalComments: "none",
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

function held(id: string, text: string): string {
  return `<script id="${id}" type="text/plain">${text}</script>`;
}

function packed(id: string, bytes: Buffer | string): string {
  return held(id, `data:application/gzip;base64,${gzipSync(bytes, { level: 9 }).toString("base64")}`);
}

const licences = [readFileSync("../LICENSE-MIT", "utf8")];
for (const name of PACKAGES) licences.push(`==== ${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`);
licences.push(readFileSync(`${OUT}/crates.txt`, "utf8"));

const script = await bundled("src/main.ts");
const parts: Record<string, string> = {
  style: await bundled("src/style.css"),
  "script-hash": `sha256-${createHash("sha256").update(script).digest("base64")}`,
  scripts: [
    packed("wasm", readFileSync(`${OUT}/bindings/brittle_web_bg.wasm`)),
    packed("font-normal", readFileSync(`${FONTS}/ttf/DejaVuSansMono.ttf`)),
    packed("font-bold", readFileSync(`${FONTS}/ttf/DejaVuSansMono-Bold.ttf`)),
    packed("licence-texts", licences.join("\n")),
    held("worker", await bundled("src/worker.ts")),
    `<script>${script}</script>`,
  ].join("\n"),
};
const page = readFileSync("src/page.html", "utf8").replace(/{{(.*?)}}/g, (_, name: string) => parts[name] ?? "");

const size = Buffer.byteLength(page);
if (size > MOST_BYTES) throw new Error(`the page has ${size} bytes, and may have ${MOST_BYTES}`);
writeFileSync(`${OUT}/brittle.html`, page);
console.log(`Wrote target/web/brittle.html, ${(size / 1e6).toFixed(2)} MB.`);
