// What the page and its workers tell each other. `crates/web/src/protocol.rs` explains the fields.

export type Download = "log" | "journal" | "everything" | "campaign";

export type Message =
  | { kind: "time"; at: number; stamp: { unix: number; offset: number } }
  | { kind: "stored"; hasWorked: boolean }
  | { kind: "caughtUp" }
  | { kind: "input"; at: number; data: string }
  | { kind: "key"; at: number; name: string }
  | { kind: "resize"; columns: number; rows: number }
  | { kind: "background"; isLight: boolean }
  | { kind: "answer"; id: number; text: string | null }
  | { kind: "link"; fields: [string, string][] }
  | { kind: "resume"; run: string }
  | { kind: "open"; name: string; bytes: Uint8Array; isInPage: boolean }
  | { kind: "download"; what: Download };

export interface Change {
  path: string;
  at: number;
  text: string;
  isCache: boolean;
}

export interface KeyGroup {
  meaning: string;
  keys: [name: string, label: string][];
}

export interface Update {
  changes: Change[];
  frame: string;
  wake: number | null;
  questions: [id: number, text: string][];
  keys: KeyGroup[];
  run: { title: string; hasJustEnded: boolean } | null;
  playing: string | null;
  campaign: string | null;
  notice: { title: string; text: string } | null;
}

/** A worker either answers one question, or is the game and takes turns. */
export type Order =
  | { kind: "answer"; module: WebAssembly.Module; question: string }
  | { kind: "start"; module: WebAssembly.Module; files: Record<string, string> }
  | { kind: "turn"; messages: Message[] };

export interface Turn {
  update: Update;
  downloads: [Download, Uint8Array<ArrayBuffer>][];
}
