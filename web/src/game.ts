// Takes turns with the game's worker. What a turn has changed is stored before anything of it is shown.

import { embeddedText } from "./embedded";
import type { Message, Order, Turn } from "./protocol";
import type { Storage, Written } from "./storage";

export interface Audience {
  show(turn: Turn, written: Written): void;
  /** Another tab has played on, so this one's game has stopped. */
  overtaken(): void;
  failed(reason: string): void;
}

export class Game {
  private readonly script = URL.createObjectURL(new Blob([embeddedText("worker")], { type: "text/javascript" }));
  private readonly worker = new Worker(this.script);
  private waiting: Message[];
  private isBusy = false;
  private alarm = 0;
  wasStored = true;

  /** `first` is what it hears before its first frame. */
  constructor(
    private readonly module: WebAssembly.Module,
    private readonly storage: Storage,
    private readonly audience: Audience,
    first: Message[],
  ) {
    this.worker.onmessage = ({ data }: MessageEvent<Turn>) => void this.endTurn(data);
    this.worker.onerror = (error) => audience.failed(error.message);
    this.worker.postMessage({ kind: "start", module, files: storage.filesAtStart } satisfies Order);
    this.waiting = first;
    this.beginTurn();
  }

  send(message: Message): void {
    this.waiting.push(message);
    this.beginTurn();
  }

  private beginTurn(): void {
    if (this.isBusy) return;
    this.isBusy = true;
    clearTimeout(this.alarm);
    const now = new Date();
    const stamp = { unix: Math.floor(now.getTime() / 1000), offset: Math.round(-60 * now.getTimezoneOffset()) };
    const first: Message = { kind: "time", at: performance.now(), stamp };
    this.worker.postMessage({ kind: "turn", messages: [first, ...this.waiting] } satisfies Order);
    this.waiting = [];
  }

  private async endTurn(turn: Turn): Promise<void> {
    const { changes, questions, wake } = turn.update;
    const written = await this.storage.write(changes);
    if (written === "overtaken") {
      this.audience.overtaken();
      return;
    }
    for (const [id, question] of questions) this.ask(id, question);
    this.audience.show(turn, written);

    const hasWorked = written === "stored";
    const hasMoreToDo = this.waiting.length > 0 || hasWorked !== this.wasStored;
    this.wasStored = hasWorked;
    this.waiting.unshift({ kind: "stored", hasWorked });
    this.isBusy = false;
    if (hasMoreToDo) {
      this.beginTurn();
      return;
    }
    this.waiting.push({ kind: "caughtUp" });
    if (wake !== null) this.alarm = window.setTimeout(() => this.beginTurn(), Math.ceil(wake - performance.now()));
  }

  /** Each question has a worker of its own, whose memory ends with it. */
  private ask(id: number, question: string): void {
    const worker = new Worker(this.script);
    const reply = (text: string | null): void => {
      worker.terminate();
      this.send({ kind: "answer", id, text });
    };
    worker.onmessage = ({ data }: MessageEvent<string | null>) => reply(data);
    worker.onerror = () => reply(null);
    worker.postMessage({ kind: "answer", module: this.module, question } satisfies Order);
  }
}
