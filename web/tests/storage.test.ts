import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { Computer, PAGE, PAGE_FILE, solutionOfPuzzle1 } from "./browser";

test("two tabs cannot spoil one run", async () => {
  await using computer = new Computer();
  const first = await computer.open(`${PAGE}#seed=7`);
  await first.sees("move");
  await first.types(". 5");
  await first.isAtTurn(2);
  const onlooker = await computer.open(PAGE);
  await onlooker.sees("Continue");
  await first.types(".");
  await first.isAtTurn(3);
  const second = await computer.open(`${PAGE}#seed=7`);
  await second.sees("from turn 3.");
  await second.types(". 5");
  await second.isAtTurn(5);

  await first.types(".");
  assert.match(await first.isTold(), /gone on in another tab/);
  await first.sees("from turn 5.");
  // A tab that the player turns to catches up by itself.
  await first.types(".");
  await first.isAtTurn(6);
  await second.page.evaluate(() => dispatchEvent(new Event("focus")));
  await second.sees("from turn 6.");
});

test("from a static host, full storage is said plainly, and nothing is lost once there is room", async () => {
  await using server = createServer((_, response) => {
    response.writeHead(200, { "Content-Type": "text/html", Connection: "close" }).end(readFileSync(PAGE_FILE));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  await using computer = new Computer();
  const context = await computer.context();
  const browser = await context.newCDPSession(await context.newPage());
  await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 20_000 });

  const player = await computer.open(`${origin}/#descent&seed=7`);
  await player.sees("NOT SAVED");
  assert.match(await player.page.innerText("#trouble"), /^Not saved: this browser's storage is full/);
  await browser.send("Storage.overrideQuotaForOrigin", { origin });
  await player.types(".");
  await player.page.locator("#trouble").waitFor({ state: "hidden" });
  await player.page.reload();
  await player.sees("from turn 1.");
});

test("where storage is refused that is said, and play can still be exported and imported", async () => {
  await using refusing = new Computer();
  await (
    await refusing.context()
  ).addInitScript(`for (const name of ["indexedDB", "localStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError"); } });
  }`);
  const player = await refusing.open(`${PAGE}#puzzle=1`);
  await player.sees("NOT SAVED");
  assert.match(await player.page.innerText("#trouble"), /^Not saved: this browser refuses/);
  await player.types(solutionOfPuzzle1());
  await player.sees("Gold with");
  const exported = await player.downloads("Export everything");

  await using other = new Computer();
  const heir = await other.open(PAGE);
  await heir.sees("High scores");
  assert.match(await heir.page.innerText("#storage-note"), /A private window forgets it/);
  await heir.chooses(exported);
  assert.match(await heir.isTold(), /1 run added/);
  await heir.page.reload();
  await heir.sees("High scores");
  await heir.types("h");
  await heir.sees("Gold with");
});

test("a run moves to the terminal and back", async () => {
  await using computer = new Computer();
  const player = await computer.open(`${PAGE}#descent&seed=7`);
  await player.sees("move");
  await player.types(". 5");
  await player.isAtTurn(2);
  writeFileSync(join(computer.folder, "wait.keys"), "...");
  computer.brittle(`run --continue ${await player.downloads("run.brittle")} --keys wait.keys`);

  await player.chooses(computer.latestJournal());
  await player.sees("from turn 5.");
  await player.downloads("run.brittle", "back");
  await player.downloads("GameSessionHistory.txt", "back");
  assert.match(computer.brittle("replay back/run.brittle --verify --json"), /"verified": true/);
});
