// xterm.js, made to fill the window and to leave the browser its own shortcuts.

import { FitAddon } from "@xterm/addon-fit";
import { WebglAddon } from "@xterm/addon-webgl";
import { Terminal } from "@xterm/xterm";
import { element, HAS_FINGER } from "./elements";
import { unpacked } from "./embedded";
import type { Message } from "./protocol";

const FONT = "Brittle Mono";
/** Columns and rows: the least that the game needs, and enough for all of its panels. */
const LEAST = [80, 24] as const;
const ROOMY = [110, 32] as const;
/** In pixels. The type gets smaller than the first only for the least size. */
const READABLE = 15;
const SMALLEST = 4;

const prefersLight = matchMedia("(prefers-color-scheme: light)");

export async function loadFonts(): Promise<void> {
  for (const weight of ["normal", "bold"]) {
    document.fonts.add(await new FontFace(FONT, await unpacked(`font-${weight}`), { weight }).load());
  }
}

export class Screen {
  readonly terminal = new Terminal({
    fontFamily: `"${FONT}", monospace`,
    // With less, an underscore is cut off.
    lineHeight: 1.08,
    scrollback: 0,
    drawBoldTextInBrightColors: false,
    cursorStyle: "underline",
    cursorInactiveStyle: "none",
  });
  private readonly holder = element("screen", HTMLElement);
  private readonly fitter = new FitAddon();

  constructor(private readonly send: (message: Message) => void) {
    this.terminal.loadAddon(this.fitter);
    this.terminal.open(this.holder);
    // The alternate screen, whose lines stay in place when its size changes.
    this.terminal.write("\x1b[?1049h");
    this.drawWithWebGl();
    this.listen();
    this.followBackground();
    prefersLight.onchange = () => this.followBackground();
    this.fit();
    new ResizeObserver(() => this.fit()).observe(this.holder);
    this.allowKeyboardOnScreen(false);
  }

  /** A tablet's own keyboard would cover half of the game, so it comes only when asked for. */
  allowKeyboardOnScreen(isAllowed: boolean): void {
    this.terminal.textarea?.setAttribute("inputmode", isAllowed ? "text" : "none");
    this.terminal.blur();
    this.terminal.focus();
  }

  /** It joins lines and blocks without seams. Where there is none, xterm.js draws with elements. */
  private drawWithWebGl(): void {
    try {
      const webGl = new WebglAddon();
      webGl.onContextLoss(() => webGl.dispose());
      this.terminal.loadAddon(webGl);
    } catch {
      // As above.
    }
  }

  private listen(): void {
    this.terminal.onData((data) => {
      // A keyboard on the screen may send a whole word at once.
      for (const key of data.startsWith("\x1b") ? [data] : data) {
        this.send({ kind: "input", at: performance.now(), data: key });
      }
    });
    // A character that is typed with AltGr or Option still arrives, with its `keypress`.
    this.terminal.attachCustomKeyEventHandler(
      (key) => key.type !== "keydown" || !(key.ctrlKey || key.metaKey || key.altKey || /^F\d+$/.test(key.key)),
    );
    const keepFromTerminal = (event: Event): void => event.stopPropagation();
    this.holder.addEventListener("paste", keepFromTerminal, { capture: true });
    this.holder.addEventListener("paste", (paste) => paste.preventDefault(), { capture: true });
    this.holder.addEventListener(
      "wheel",
      (wheel) => {
        if (wheel.ctrlKey) keepFromTerminal(wheel);
      },
      { capture: true, passive: true },
    );
  }

  private followBackground(): void {
    const style = getComputedStyle(document.documentElement);
    const [background, foreground] = [style.getPropertyValue("--paper"), style.getPropertyValue("--ink")];
    this.terminal.options.theme = { background, foreground, cursor: foreground, selectionBackground: "#88888866" };
    this.send({ kind: "background", isLight: prefersLight.matches });
  }

  private fit(): void {
    const { clientWidth: width, clientHeight: height } = this.holder;
    // A cell of this font is 0.6 by 1.26 times its size, before rounding.
    const sizeFor = ([columns, rows]: readonly [number, number]): number =>
      Math.floor(Math.min(width / columns / 0.61, height / rows / 1.28));
    // A finger needs large cells more than the game needs room.
    const wanted = HAS_FINGER ? Infinity : Math.max(sizeFor(ROOMY), READABLE);
    let size = Math.min(wanted, sizeFor(LEAST) + 1);
    do {
      this.terminal.options.fontSize = Math.max(size, SMALLEST);
      this.fitter.fit();
    } while ((this.terminal.cols < LEAST[0] || this.terminal.rows < LEAST[1]) && --size >= SMALLEST);
    this.send({ kind: "resize", columns: this.terminal.cols, rows: this.terminal.rows });
  }
}
