// All of the wasm runs here, so that nothing it does can freeze the page.

import { answer, Game, initSync } from "brittle-wasm";
import type { Message, Order, Turn, Update } from "./protocol";

let game: Game;

function takeTurn(messages: Message[]): Turn {
  const downloads: Turn["downloads"] = [];
  for (const message of messages) {
    if (message.kind === "open") {
      game.open(message.name, message.bytes, message.isInPage);
    } else if (message.kind === "download") {
      const bytes = game.download(message.what);
      if (bytes) downloads.push([message.what, new Uint8Array(bytes)]);
    } else {
      game.handle(JSON.stringify(message));
    }
  }
  return { update: JSON.parse(game.update()) as Update, downloads };
}

onmessage = ({ data: order }: MessageEvent<Order>) => {
  if (order.kind === "turn") {
    postMessage(takeTurn(order.messages));
    return;
  }
  initSync({ module: order.module });
  if (order.kind === "answer") {
    postMessage(answer(order.question) ?? null);
  } else {
    const [chance = 0n] = crypto.getRandomValues(new BigUint64Array(1));
    game = new Game(JSON.stringify(order.files), chance);
  }
};
