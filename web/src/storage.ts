// The game's files in IndexedDB. A file is kept in pieces, so that a command adds only its own line.
//
// Each write checks that no other tab has written since this one last did or looked. So two tabs cannot mix their play.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Change } from "./protocol";

export type Written = "stored" | "full" | "refused" | "overtaken";

interface Schema extends DBSchema {
  pieces: { key: [path: string, at: number]; value: Change };
  counts: { key: "writes"; value: number };
}

export class Storage {
  private constructor(
    private readonly database: IDBPDatabase<Schema> | null,
    readonly filesAtStart: Record<string, string>,
    private writes: number,
  ) {}

  /** One that the browser refuses is empty, and stores nothing. */
  static async open(): Promise<Storage> {
    try {
      const database = await openDB<Schema>("brittle", 1, {
        upgrade(created) {
          created.createObjectStore("pieces", { keyPath: ["path", "at"] });
          created.createObjectStore("counts");
        },
      });
      const transaction = database.transaction(["pieces", "counts"]);
      const writes = await transaction.objectStore("counts").get("writes");
      const files: Record<string, string> = {};
      for (const { path, text } of await transaction.objectStore("pieces").getAll()) {
        files[path] = (files[path] ?? "") + text;
      }
      return new Storage(database, files, writes ?? 0);
    } catch {
      return new Storage(null, {}, 0);
    }
  }

  async isOvertaken(): Promise<boolean> {
    const writes = await this.database?.get("counts", "writes").catch(() => this.writes);
    return (writes ?? 0) !== this.writes;
  }

  /** All of the changes, or none. */
  async write(changes: Change[]): Promise<Written> {
    if (!this.database) return "refused";
    if (changes.length === 0) return "stored";
    try {
      const transaction = this.database.transaction(["pieces", "counts"], "readwrite");
      const [counts, pieces] = [transaction.objectStore("counts"), transaction.objectStore("pieces")];
      // A tab that only shows the title must not stop the one that plays.
      const isPlay = changes.some((change) => !change.isCache);
      if (((await counts.get("writes")) ?? 0) !== this.writes) return isPlay ? "overtaken" : "stored";
      const writes = this.writes + Number(isPlay);
      const requests: Promise<unknown>[] = [transaction.done, counts.put(writes, "writes")];
      for (const change of changes) {
        const outdated = IDBKeyRange.bound([change.path, change.at], [change.path, Infinity]);
        requests.push(pieces.delete(outdated), pieces.put(change));
      }
      await Promise.all(requests);
      this.writes = writes;
      return "stored";
    } catch (error) {
      return error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused";
    }
  }
}
