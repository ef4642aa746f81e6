// Whatever is typed, pasted or drawn ends up in the level, or the designer is told.

import assert from "node:assert/strict";
import { test } from "node:test";
import { says } from "./browser.js";
import { drag, edit } from "./editing.js";

const LEVEL = { capacity: 2, bottles: [["red", "blue"], ["blue", "red"], []] };
const BLOCK = { game: "block", board: Array(8).fill("........"), objective: { score: 5 }, seed: 1 };
const packOf = (...levels) => Object.fromEntries(levels.map((level, at) => [`pack/${"ab"[at]}.json`, JSON.stringify(level)]));
const AS_JSON = "The level as JSON";

test("text that is still being typed outlasts a reload", async (t) => {
  const { page, field, verdict, level } = await edit(t, packOf(LEVEL));
  await field("Move limit").fill("2");
  await page.reload();
  await verdict("Unsolvable");
  assert.equal((await level()).move_limit, 2);
  await page.getByText("As JSON").click();
  await field(AS_JSON).fill('{"bottles": [');
  await page.reload();
  await says(page, "#notices", AS_JSON);
  assert.deepEqual([await field(AS_JSON).inputValue(), await field(AS_JSON).isVisible()], ['{"bottles": [', true]);
});

test("JSON with a typo outlasts clicks, stays with its level, and may be as loose as a file", async (t) => {
  const { page, field, canvas, verdict, type, level } = await edit(t, packOf(LEVEL, { ...LEVEL, move_limit: 7 }));
  await page.getByText("As JSON").click();
  await field(AS_JSON).fill('{"bottles": [[1, 1] []]}');
  await canvas(2, 1).click();
  await verdict("Invalid");
  assert.equal(await field(AS_JSON).inputValue(), '{"bottles": [[1, 1] []]}');
  await page.locator("#shelf details a", { hasText: "b" }).click();
  await verdict(/^Solvable/);
  assert.deepEqual([await page.textContent("#notices"), (await level()).move_limit], ["", 7]);
  await page.locator("#unsaved a").click();
  await says(page, "#notices", AS_JSON);
  await type(AS_JSON, '{"capacity": 2, // two\n"bottles": [["a,]", "//"], ["//", "a,]"], [],],}');
  await verdict(/^Solvable/);
  assert.deepEqual([await page.textContent("#notices"), (await level()).bottles[0]], ["", ["a,]", "//"]]);
});

test("a number that is refused keeps the verdict from green, and the level from being saved", async (t) => {
  const { page, press, type, file, verdict } = await edit(t, packOf(BLOCK));
  const chance = await page.locator('#build input[step="any"]').getAttribute("aria-label");
  await type("Move limit", 9);
  for (const [label, value] of [[chance, 50], ["Score", 2.5], ["Score", -5]]) {
    await verdict(/^Solvable/);
    await type(label, value);
    await page.locator("#verdict b.warning").waitFor();
    await press("Save");
    await says(page, "#notices", "Not saved");
    await press("Discard it");
    await page.locator("#verdict b.good").waitFor();
  }
  assert.equal(file("pack/a.json"), JSON.stringify(BLOCK));
});

test("a pasted or duplicated level takes its other fields along, and a double click adds it once", async (t) => {
  const editor = await edit(t, packOf({ ...LEVEL, id: "a", stars: [9, 8, 7], meta: { by: "first" } }));
  const { page, press, field, agree, type } = editor;
  const others = { draft: true, stars: [6, 5, 4], teaches: ["pour"], meta: { by: "second" } };
  await press("Paste");
  await field("JSON").fill(JSON.stringify({ ...LEVEL, ...others }));
  await agree("Cancel");
  await press("Paste");
  await agree("Open");
  await says(page, "#title", "Pasted");
  for (const [id, action] of [["b", "Save"], ["c", "Duplicate"]]) {
    await press(action);
    await page.locator("#dialog .main").dblclick();
    await type("ID", id);
    assert.equal(await page.locator("#unsaved a").count(), 1);
    await page.locator("#save").dblclick();
    await editor.saved();
    const { draft, stars, teaches, meta, bottles } = JSON.parse(editor.file(`pack/${id}.json`));
    assert.deepEqual({ draft, stars, teaches, meta, bottles }, { ...others, bottles: LEVEL.bottles });
  }
  assert.equal(editor.audit().levels.length, 3);
});

test("a field that the pack has no place for is named before it is left out", async (t) => {
  const { page, press, field, agree } = await edit(t, packOf(LEVEL));
  await press("Paste");
  await field("JSON").fill(JSON.stringify({ ...LEVEL, author: "x" }));
  await agree("Open");
  await says(page, "#title", "Pasted");
  await press("Save");
  await agree("Add");
  await field("ID").waitFor();
  await page.keyboard.press("Control+s");
  await says(page, "#dialog", "no place for author");
});

test("Ctrl+Z in Play takes back a move, and leaves the level alone", async (t) => {
  const { page, press, type, field, level } = await edit(t, packOf(LEVEL));
  await type("Move limit", 9);
  await press("Play");
  await field("Or pick a move").selectOption({ index: 1 });
  await says(page, "#fate", "After move 1");
  for (const [key, place] of [["Control+z", "Start"], ["Control+z", "Start"], ["Control+Shift+z", "After move 1"]]) {
    await page.keyboard.press(key);
    await says(page, "#fate", place);
  }
  await press("Solution");
  await page.keyboard.press("Control+z");
  assert.equal((await level()).move_limit, 9);
});

test("a stroke erases or paints just the layers that it crosses, in either direction", async (t) => {
  const { page, press, canvas, level, verdict } = await edit(t, packOf({ bottles: [[1, 2, 3, 4], [1, 2, 3, 4], []] }));
  await verdict("Invalid");
  await press("1");
  await drag(page, canvas(2, 1), canvas(2, 3));
  await press("Erase");
  await drag(page, canvas(0, 3), canvas(0, 2));
  await drag(page, canvas(1, 1), canvas(1, 2));
  assert.deepEqual((await level()).bottles, [[3, 4], [1, 4], [1, 1, 1]]);
});

test("a quick drag over a board skips no cell", async (t) => {
  const { page, canvas, level, verdict } = await edit(t, packOf(BLOCK));
  await verdict("Solvable");
  await drag(page, canvas(0, 2, 0), canvas(0, 2, 6));
  assert.equal((await level()).board[2], "rrrrrrr.");
});
