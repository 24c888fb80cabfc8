// A player at the built page in headless Chromium, and the native program beside it.

import type { Terminal } from "@xterm/xterm";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { type BrowserContext, type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../..");
export const PAGE_FILE = join(ROOT, "target/web/brittle.html");
export const PAGE = pathToFileURL(PAGE_FILE).href;
export const TABLET = { viewport: { width: 1024, height: 700 }, hasTouch: true, isMobile: true };

const BINARY = process.env.BRITTLE ?? join(ROOT, "target/debug/brittle");
/** In milliseconds. The game takes the same key within 200 for a held one, and waits as long to see. */
const NOT_HELD = 260;
const PATIENCE = 120_000;

function chromiumPath(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = ["chromium", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM ?? paths.find((it) => existsSync(it));
  if (path === undefined) throw new Error("install Chromium, or name it in $CHROMIUM");
  return path;
}

/** A folder for the browser's profile, its downloads and the native program's files. */
export class Computer implements AsyncDisposable {
  readonly folder = mkdtempSync(join(tmpdir(), "brittle-"));
  /** Whatever a page threw, and whatever it asked for beyond itself. */
  readonly faults: string[] = [];
  private browser?: BrowserContext;

  constructor(private readonly options: BrowserContextOptions = {}) {}

  async context(): Promise<BrowserContext> {
    this.browser ??= await chromium.launchPersistentContext(join(this.folder, "profile"), {
      executablePath: chromiumPath(),
      viewport: { width: 1100, height: 720 },
      colorScheme: "dark",
      ...this.options,
    });
    this.browser.setDefaultTimeout(PATIENCE);
    return this.browser;
  }

  async open(address: string): Promise<Player> {
    const page = await (await this.context()).newPage();
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(data|blob):/.test(request.url())) this.faults.push(request.url());
    });
    await page.goto(address);
    return new Player(page, this.folder);
  }

  async closeBrowser(): Promise<void> {
    await this.browser?.close();
    this.browser = undefined;
  }

  /** Runs the native program in the folder, and returns what it prints. */
  brittle(args: string, status = 0): string {
    const env = { ...process.env, BRITTLE_HOME: join(this.folder, "home") };
    const result = spawnSync(BINARY, args.split(" "), { cwd: this.folder, env, encoding: "utf8" });
    if (result.status !== status)
      throw new Error(`brittle ${args}: ${result.error?.message ?? result.stdout + result.stderr}`);
    return result.stdout;
  }

  /** Of the run that the native program began last. */
  latestJournal(): string {
    const runs = join(this.folder, "home/runs");
    return join(runs, readdirSync(runs).sort().at(-1) ?? "", "run.brittle");
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.closeBrowser();
    rmSync(this.folder, { recursive: true });
    if (this.faults.length > 0) throw new Error(this.faults.join("\n"));
  }
}

/** What the page gives to scripts. */
export interface Exposed {
  terminal?: Terminal;
}

export class Player {
  private lastKey = "";

  constructor(
    readonly page: Page,
    private readonly folder: string,
  ) {}

  async screen(): Promise<string> {
    return this.page.evaluate(() => {
      const { terminal } = window as Exposed;
      const rows = Array.from({ length: terminal?.rows ?? 0 }, (_, y) => terminal?.buffer.active.getLine(y));
      return rows.map((row) => row?.translateToString(true)).join("\n");
    });
  }

  /** Waits for the text, and returns the screen that has it. */
  async sees(text: string): Promise<string> {
    const deadline = Date.now() + PATIENCE;
    let screen = "";
    while (Date.now() < deadline) {
      // The page may be reloading.
      screen = await this.screen().catch(() => "");
      if (screen.includes(text)) return screen;
      await sleep(20);
    }
    throw new Error(`no ${JSON.stringify(text)} in:\n${screen}`);
  }

  /** Looks into the menu, which gives the turn. */
  async isAtTurn(turn: number): Promise<void> {
    await this.types("<Esc>");
    await this.sees(`Turn ${turn},`);
    await this.types("r");
    await this.sees("help");
  }

  /** Types a key script. */
  async types(script: string): Promise<void> {
    for (const [key] of script.matchAll(/<\w+>|\S/g)) {
      const isRepeat = key === this.lastKey;
      this.lastKey = key;
      const name = key.replace(/^<(\w+)>$/, "$1").replace(/^(Up|Down|Left|Right)$/, "Arrow$1");
      if (isRepeat) await sleep(NOT_HELD);
      await this.page.keyboard.press(name === "Esc" ? "Escape" : name);
    }
  }

  /** The middle of the first cell that shows this, in pixels. */
  async placeOf(text: string): Promise<[number, number]> {
    const rows = (await this.sees(text)).split("\n");
    const y = rows.findIndex((row) => row.includes(text));
    const columns = await this.page.evaluate(() => (window as Exposed).terminal?.cols ?? 1);
    const box = await this.page.locator(".xterm-screen").boundingBox();
    if (!box) throw new Error("the terminal is hidden");
    const x = rows[y]?.indexOf(text) ?? 0;
    return [box.x + ((x + 0.5) * box.width) / columns, box.y + ((y + 0.5) * box.height) / rows.length];
  }

  /** Clicks the button with this text, and returns the path of what is downloaded. */
  async downloads(label: string, subfolder = "downloads"): Promise<string> {
    const button = this.page.locator("button", { hasText: label });
    if (await button.isHidden()) await this.page.click("summary");
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    const path = join(this.folder, subfolder, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async chooses(path: string): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.page.click("#open")]);
    await chooser.setFiles(path);
  }

  async drops(path: string, name = basename(path)): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ([bytes, fileName]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], fileName));
        return transfer;
      },
      [[...readFileSync(path)], name] as const,
    );
    await this.page.dispatchEvent("#screen", "drop", { dataTransfer });
  }

  /** Waits for the dialog, closes it, and returns its title and its text. */
  async isTold(): Promise<string> {
    const dialog = this.page.locator("dialog[open]");
    const told = `${await dialog.locator("h2").textContent()}\n${await dialog.locator("pre").textContent()}`;
    await this.page.click("#dialog-close");
    return told;
  }
}

export function solutionOfPuzzle1(): string {
  return readFileSync(join(ROOT, "levels/puzzles/01-small-print/win.keys"), "utf8");
}
