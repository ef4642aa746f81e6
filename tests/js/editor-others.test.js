// Other people's edits and other tabs never cost anyone their work.

import assert from "node:assert/strict";
import { test } from "node:test";
import { says } from "./browser.js";
import { edit } from "./editing.js";

const BOTTLES = [["red", "blue"], ["blue", "red"], []];
const sort = (more) => JSON.stringify({ capacity: 2, bottles: BOTTLES, ...more });
const block = (more) => JSON.stringify({ game: "block", board: ["rr..", "....", "....", "...."], objective: { lines: 1 }, seed: 1, ...more });
const stored = (editor) => JSON.parse(editor.file("pack/a.json"));

async function save(editor) {
  await editor.press("Save");
  await editor.saved();
}

test("a change on disk is named, and Undo takes back only one's own edit", async (t) => {
  const editor = await edit(t, { "pack/a.json": sort() });
  await editor.type("Move limit", 9);
  await save(editor);
  const theirs = [["blue", "red"], ["blue", "red"], []];
  editor.write("pack/a.json", sort({ bottles: theirs, move_limit: 9 }));
  await says(editor.page, "#notices", "has changed on disk: bottle A.");
  await editor.press("Undo");
  await save(editor);
  assert.deepEqual(stored(editor), { capacity: 2, bottles: theirs });
  assert.ok(await editor.page.locator("#undo").isDisabled());
});

test("a saved edit that an older copy replaces can be put back, from any level", async (t) => {
  const editor = await edit(t, { "pack/a.json": sort(), "pack/b.json": sort({ move_limit: 4 }) });
  await editor.type("Move limit", 9);
  await save(editor);
  await editor.page.locator("#shelf details a", { hasText: "b" }).click();
  await says(editor.page, "#title", /^b/);
  editor.write("pack/a.json", sort({ pour: "unit" }));
  await says(editor.page, "#notices", "What you saved in a has been replaced on disk: Move limit.");
  await editor.press("Put my change back");
  await says(editor.page, "#title", /^a.*unsaved/);
  await save(editor);
  assert.deepEqual([stored(editor).move_limit, stored(editor).pour], [9, "unit"]);
});

test("changes to different cells are merged, and only a cell that both changed is asked about", async (t) => {
  const editor = await edit(t, { "pack/a.json": block() });
  const { page, press, canvas, level, write } = editor;
  await canvas(0, 1, 0).click();
  await press("Item");
  await canvas(0, 0, 0).click();
  const items = [{ item: "key", row: 0, col: 1 }];
  write("pack/a.json", block({ board: ["rr..", "...b", "....", "...."], items }));
  await says(page, "#notices", "row 1, column 3; row 0, column 1. Your unsaved work is kept");
  assert.deepEqual([(await level()).board[1], (await level()).items.length], ["r..b", 2]);

  write("pack/a.json", block({ board: ["rr..", "g..b", "....", "y..."], items }));
  await says(page, "#notices", "some of the same: row 1, column 0.");
  await press("Keep mine");
  await save(editor);
  assert.deepEqual([stored(editor).board, stored(editor).items.length], [["rr..", "r..b", "....", "y..."], 2]);
});

test("bottles merge one by one, but not past one that was removed", async (t) => {
  const editor = await edit(t, { "pack/a.json": sort() });
  await editor.press("Add an empty bottle");
  editor.write("pack/a.json", sort({ bottles: [["blue", "red"], ...BOTTLES.slice(1)] }));
  await says(editor.page, "#notices", "bottle A. Your unsaved work is kept");
  assert.deepEqual((await editor.level()).bottles, [["blue", "red"], ["blue", "red"], [], []]);
  editor.write("pack/a.json", sort({ bottles: BOTTLES.slice(1) }));
  await editor.press("Take the file's");
  await editor.saved();
  assert.deepEqual((await editor.level()).bottles, BOTTLES.slice(1));
});

test("two tabs each keep their work on one level, and a restart on another port has both", async (t) => {
  const one = await edit(t, { "pack/a.json": sort() });
  await one.type("Move limit", 5);
  await one.kept('"move_limit":5');
  const other = await one.anotherTab();
  await says(other.page, "#title", "unsaved");
  await other.type("Move limit", 6);
  await other.kept('"move_limit":6');
  await one.page.reload();
  await one.verdict("Solvable");
  assert.equal((await one.level()).move_limit, 5);
  await one.kept('"move_limit":5');

  const later = await one.restart();
  const limits = [];
  for (const version of [0, 1]) {
    const link = later.page.locator("#unsaved a").nth(version);
    await link.click();
    await link.and(later.page.locator("[aria-current]")).waitFor();
    limits.push((await later.level()).move_limit);
  }
  assert.deepEqual([limits.sort(), later.file("pack/a.json")], [[5, 6], sort()]);
});

test("work that can't be kept is said to be at risk", async (t) => {
  const editor = await edit(t, { "pack/a.json": sort() });
  await editor.verdict("Solvable");
  editor.stop();
  await says(editor.page, "#notices", "doesn't answer");
  await editor.type("Move limit", 5);
  await says(editor.page, "#notices", "isn't kept yet");
  assert.ok(await editor.page.evaluate(() => window.onbeforeunload !== null));
});
