import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Computer, PAGE } from "./browser";

const MARKUP = "</script><img src=x onerror=alert(1)>";

/** What `brittle new` writes, in the folder `cave`, with markup for a name. */
function writeCampaign(computer: Computer): void {
  computer.brittle("new cave");
  const manifest = join(computer.folder, "cave/campaign.toml");
  writeFileSync(manifest, readFileSync(manifest, "utf8").replace(/^name = .*/m, `name = "${MARKUP}"`));
}

function zipped(computer: Computer): string {
  const { status } = spawnSync("python3", ["-m", "zipfile", "--create", "cave.zip", "cave"], { cwd: computer.folder });
  assert.equal(status, 0);
  return join(computer.folder, "cave.zip");
}

test("a dropped zip is played, and a copy of the page carries it to another computer", async () => {
  await using author = new Computer();
  writeCampaign(author);
  const player = await author.open(PAGE);
  await player.sees("High scores");
  await player.drops(zipped(author), `"><b>cave.zip`);
  await player.sees("move");
  assert.ok((await player.page.innerText("#run-title")).startsWith(MARKUP));
  const copy = await player.downloads("Save this page");

  await using friend = new Computer();
  const guest = await friend.open(pathToFileURL(copy).href);
  await guest.sees("move");
  assert.ok((await guest.page.innerText("#run-title")).startsWith(MARKUP));
  await guest.types("<Esc>");
  await guest.sees("Turn 0,");
  await guest.types("t");
  await guest.sees("Your dungeon");
  for (const { page } of [player, guest]) assert.equal(await page.locator("img, header b").count(), 0);
});

test("the errors are those of check, and they are text, as a link's are", async () => {
  await using computer = new Computer();
  writeCampaign(computer);
  appendFileSync(join(computer.folder, "cave/campaign.toml"), `\n"${MARKUP}" = 1\n`);
  const zip = zipped(computer);
  const player = await computer.open(`${PAGE}#class=${encodeURIComponent(MARKUP)}`);
  assert.ok((await player.isTold()).includes(`\`class=${MARKUP}\` is wrong`));

  await player.drops(zip);
  const [title, ...errors] = (await player.isTold()).split("\n");
  assert.equal(title, "cave.zip cannot be opened");
  assert.ok(errors.join("\n").includes(MARKUP));
  assert.ok(computer.brittle("check cave.zip", 1).startsWith(`${errors.join("\n")}\n\n`));
  assert.equal(await player.page.locator("img").count(), 0);
});

test("a dropped pack opens as a list, and stays in the title menu with its medals until it is removed", async () => {
  await using computer = new Computer();
  for (const name of ["One", "Two"]) {
    const folder = join(computer.folder, "cave", name);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "level1.txt"), "----\n|@>|\n----");
  }
  writeFileSync(join(computer.folder, "cave/pack.toml"), 'name = "Riddles"');
  const player = await computer.open(PAGE);
  await player.sees("High scores");
  await player.drops(zipped(computer));
  await player.sees("Two");
  await player.types("<Enter>");
  await player.sees("Esc menu");
  await player.types("d");
  await player.sees("Victory");

  await player.page.reload();
  await player.sees("1 of 2 solved");
  await player.types("1 <Backspace> y");
  await player.sees("Riddles is removed");
  await player.page.reload();
  assert.ok(!(await player.sees("High scores")).includes("1 of 2 solved"));
});
