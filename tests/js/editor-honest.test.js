// The editor offers only what can be saved, and calls nothing good that isn't.

import assert from "node:assert/strict";
import { test } from "node:test";
import { says } from "./browser.js";
import { edit, followHints } from "./editing.js";
import { read } from "./support.js";

const packOf = (level) => ({ "pack/a.json": JSON.stringify(level) });
const mapped = (t, level, fields) =>
  edit(t, { ...packOf(level), "config.toml": `[[pack]]\npath = "pack"\ngame = "block"\n[pack.fields]\n${fields}` }, { flags: [] });
const GRID = ["11..", "....", "....", "...1"];

test("what a mapping reads is saved, and the rest is disabled with the reason", async (t) => {
  const fields = `board = "$.grid[*]"\nitems = { path = "$.loot[*]", index = "$.at", value = "$.is" }\nbatches = "$.hand[*]"
goals = { path = "$.goals[*]", kind = "$.type", item = "$.of", amount = "$.n" }`;
  const level = { grid: GRID, loot: [{ at: 0, is: "gem" }], goals: [{ type: "collect", of: "gem", n: 1 }], hand: [["##", "#", "#"]] };
  const editor = await mapped(t, level, fields);
  const { page, press, field, type, canvas } = editor;
  await says(page, "#lacking", "no place");
  for (const control of [field("Move limit"), field("Seed"), field("Clear the color"), page.getByRole("button", { name: "Hits" })]) {
    assert.ok((await control.isDisabled()) && (await control.getAttribute("title")).includes("no place"));
  }
  await press("Item");
  await canvas(0, 0, 1).click();
  await type("Collect gem", 2);
  await type("Lines", 1);
  await type("Rows", 5);
  await press("Add a batch");
  await editor.verdict(/^Solvable/);
  await press("Play");
  await followHints(editor);
  assert.ok(await page.getByRole("button", { name: "Keep as the witness" }).isDisabled());
  await says(page, "#hand", "no place for a solution");
  await press("Save");
  await editor.saved();
  const { grid, loot, goals, hand } = JSON.parse(editor.file("pack/a.json"));
  assert.deepEqual([grid.length, loot.length, hand.length, goals.map(({ type, n }) => `${type} ${n}`)], [5, 2, 2, ["collect 2", "lines 1"]]);
});

test("a goal that follows from the board follows its items", async (t) => {
  const fields = 'board = "$.grid[*]"\nlegend = { 1 = "block", 2 = { item = "gem" } }\ncollect_all = true';
  const editor = await mapped(t, { grid: ["21..", "....", "....", "...."] }, fields);
  await says(editor.page, "#lacking", "no place");
  assert.ok(await editor.field("Collect gem").isDisabled());
  await editor.press("Item");
  await editor.canvas(0, 0, 1).click();
  assert.deepEqual((await editor.level()).objective, { collect: { gem: 2 } });
  await editor.press("Save");
  await editor.saved();
  assert.equal(JSON.parse(editor.file("pack/a.json")).grid[0], "22..");
});

test("a typed change that the file has no place for is pointed out at once", async (t) => {
  const editor = await mapped(t, { grid: GRID }, 'board = "$.grid[*]"\nobjective_lines = 1');
  await editor.verdict("Solvable");
  await editor.page.getByText("As JSON").click();
  await editor.type("The level as JSON", JSON.stringify({ ...(await editor.level()), move_limit: 9 }));
  await editor.press("Undo it");
  await editor.saved();
});

test("a level that few deals win isn't green, and nor is a witness over the limit", async (t) => {
  const chancy = { game: "block", board: ["r...", "....", "....", "...."], objective: { lines: 1 }, move_limit: 1, draw: "random", catalog: ["###", ...Array(11).fill("#")] };
  const luck = await edit(t, packOf(chancy));
  await luck.verdict(/^Solvable in only \d+ of 32 deals/);
  assert.equal(await luck.page.locator("#verdict b.good").count(), 0);

  const witness = ["A -> C", "C -> D", "B -> A", "B -> D"];
  const { page, press, field, verdict } = await edit(t, packOf({ capacity: 2, move_limit: 3, bottles: [[1, 2], [2, 1], [], []], witness }));
  await verdict("Solvable");
  assert.equal(await page.locator("#verdict b.error").count(), 1);
  await press("Solution");
  await field("What to play").selectOption("Witness");
  await page.locator("#step").press("End");
  await says(page, "#status", "After move 4");
  await says(page, "#outcome.error", "limit");
});

test("traps are counted on until there are as many as solve finds", async (t) => {
  const editor = await edit(t, packOf(read("packs/block/chapter-01/b-030.json")));
  const [traps] = editor.run("solve", "pack/a.json").match(/(At least )?\d+ traps along/);
  await says(editor.page, "#remarks", traps);
  assert.ok(Number(traps.match(/\d+/)) > editor.audit().levels[0].traps);
});

test("a level that lacks one bottle is offered its locked one, and a fix keeps the focus", async (t) => {
  const bottles = [[1, 2, 3, 1], [2, 3, 1, 2], [3, 4, 4, 3], [4, 1, 2, 4], []];
  const level = bottles.map((colors, x) => ({ position: { x, y: 0 }, colors, colorCnt: colors.length, hideCnt: 0, ad: colors.length === 0 }));
  const editor = await edit(t, packOf({ level }));
  await editor.page.locator(".mend", { hasText: "Unlock bottle E" }).press("Enter");
  await editor.verdict(/^Solvable/);
  assert.equal(await editor.page.evaluate(() => document.activeElement.id), "verdict");
  await editor.press("Save");
  await editor.saved();
  assert.equal(JSON.parse(editor.file("pack/a.json")).level[4].ad, false);
});
