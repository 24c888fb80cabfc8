import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Computer, type Exposed, PAGE, ROOT, solutionOfPuzzle1, TABLET } from "./browser";

test("a puzzle is won from a link, and the native grader verifies both downloads", async () => {
  await using computer = new Computer();
  const player = await computer.open(`${PAGE}#puzzle=1`);
  await player.sees("move");
  await player.types(solutionOfPuzzle1());
  await player.sees("Gold with");

  writeFileSync(join(computer.folder, "hw.toml"), 'name = "Homework"\npuzzle = 1\n');
  for (const [student, file] of Object.entries({ ana: "GameSessionHistory.txt", bo: "run.brittle" })) {
    assert.ok((await player.downloads(file, `${student}/${student}`)).endsWith(file));
    const grades = computer.brittle(`grade hw.toml ${student} --json`);
    assert.match(grades, /"status":"verified"/);
    assert.match(grades, /"outcome":"won"/);
  }

  await player.types("h");
  await player.sees("No decision cost anything.");
  await player.types("<Esc>");
  await player.sees("V replay");
  await player.types("v");
  await player.sees("speed");
});

test("a hint comes from a second worker, and another link starts another dungeon", async () => {
  await using computer = new Computer();
  const player = await computer.open(`${PAGE}#puzzle=9`);
  await player.sees("hint");
  await player.types("h");
  await player.sees("gold is within reach");

  // A turn that ends while the page makes way for the next link must not hold on to this run.
  await player.page.evaluate(() => {
    (window as Exposed).terminal?.input("x");
    location.hash = "puzzle=1";
  });
  await player.sees("Three Bridges");
});

test("a Descent outlives a reload and the browser, and ends as it does natively, medal and all", async () => {
  await using computer = new Computer();
  const script = join(ROOT, "tests/fixtures/targets.keys");
  const native = computer.brittle(`run --descent --class knight --seed 7001 --keys ${script}`);
  // After the foraging and after the next relic no target is chosen, so nothing is lost but the screen.
  const [, first = "", second = "", third = ""] =
    /^(.*<Space>\s+<Enter>)(.*?<Enter>\s+\d)(.*)$/s.exec(readFileSync(script, "utf8")) ?? [];

  const address = `${PAGE}#descent&class=knight&seed=7001`;
  let player = await computer.open(address);
  await player.sees("Knight rank 0");
  await player.types(first);
  // Only the last key brings this up, so the reload cannot overtake any.
  await player.sees("Level 4: The Old Forge");
  await player.page.reload();
  await player.sees("The run goes on from turn");
  await player.types(second);
  await player.sees("Received: Fletcher's Knife");
  await computer.closeBrowser();

  player = await computer.open(address);
  await player.sees("The run goes on from turn");
  await player.types(third);
  const [share = "no share line"] = /Brittle \S+ seed 7001, Knight rank 0: \d+ of \d+, \w+/.exec(native) ?? [];
  await player.sees(share);
});

test("a seed gives the same dungeon as natively, where usize is wider", async () => {
  await using computer = new Computer();
  writeFileSync(join(computer.folder, "none.keys"), "");
  const dungeonIn = (journal: string): unknown => {
    const header = readFileSync(journal, "utf8").split("\n")[1]?.replace(/^\w+ /, "") ?? "";
    return { ...(JSON.parse(header) as object), started: null };
  };
  const links = ["seed=7", "random&seed=5", "random&seed=18446744073709551615"];
  const classes = ["knight", "smith", "archer", "potioneer"];
  for (let nth = 0; nth < 4 * Number(process.env.BRITTLE_THOROUGH ?? 1); nth++) {
    links.push(
      `descent&class=${classes[nth % 4] ?? ""}&rank=${(nth * 10) % 11}&seed=${(BigInt(nth + 1) ** 7n % 2n ** 64n) + 2n ** 33n}`,
    );
  }
  for (const link of links) {
    const flags = link.replace(/^|&/g, " --").replaceAll("=", " ");
    computer.brittle(`run${flags} --keys none.keys`);
    const player = await computer.open(`${PAGE}#${link}`);
    await player.sees("menu");
    assert.deepEqual(dungeonIn(await player.downloads("run.brittle")), dungeonIn(computer.latestJournal()), link);
    await player.page.close();
  }
});

test("on a tablet, taps and the row of keys win", async () => {
  await using computer = new Computer(TABLET);
  const player = await computer.open(PAGE);
  const { page } = player;
  await page.touchscreen.tap(...(await player.placeOf("Puzzles")));
  await player.sees("First lessons");
  await page.tap("[data-key=Enter]");
  await player.sees("WASD move");
  await page.touchscreen.tap(...(await player.placeOf(">")));
  await player.sees("do it");
  await page.tap("[data-key=Enter]");
  await player.sees("Victory");
  await page.locator("#keys button", { hasText: "next puzzle" }).tap();
  await player.sees("move");
});

test("the page follows the window and its colours, and leaves the browser its shortcuts", async () => {
  await using computer = new Computer();
  const player = await computer.open(PAGE);
  const { page } = player;
  await player.sees("High scores");
  const paper = (): Promise<string> => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await paper(), "rgb(18, 18, 22)");
  await page.emulateMedia({ colorScheme: "light" });
  assert.equal(await paper(), "rgb(250, 248, 242)");

  await page.evaluate(() => {
    addEventListener("keydown", (key) => setTimeout(() => (document.title += key.defaultPrevented ? "!" : ".")), true);
  });
  for (const key of ["Control+h", "Alt+o", "F6", "Tab"]) await page.keyboard.press(key);
  await page.waitForFunction(() => document.title.length === "Brittle".length + 6);
  assert.equal(await page.title(), "Brittle.....!");

  await page.setViewportSize({ width: 500, height: 400 });
  // Then the menu is in the least columns that the game needs, or a few more.
  await page.waitForFunction(() => ((window as Exposed).terminal?.cols ?? 0) < 100);
  await player.types("<Down>");
  await player.sees("► A");
  await page.mouse.click(...(await player.placeOf("Settings")));
  await player.sees("Kept in this browser");

  await page.dblclick("summary");
  await page.locator(".xterm-helper-textarea:focus").waitFor({ state: "attached" });
  await page.click("summary");
  await page.check("#screen-reader");
  await page.reload();
  await page.locator(".xterm-accessibility-tree", { hasText: "High scores" }).waitFor({ state: "attached" });
});
