// The form that follows from a game's declared fields.

import assert from "node:assert/strict";
import { test } from "node:test";
import { INTERCEPTS, says } from "./browser.js";
import { edit } from "./editing.js";
import { sokoban } from "./support.js";

const BOTTLES = [["red", "blue"], ["blue", "red"], []];
const BLOCK = { game: "block", board: ["rr..", "....", "....", "...b"], objective: { lines: 1 }, batches: [["##", "#", "#"]] };
const packOf = (level) => ({ "pack/a.json": JSON.stringify(level) });

test("the form shows the pack's rules, and writes only what differs from them", async (t) => {
  const config = '[[pack]]\npath = "pack"\nrules = { capacity = 2, pour = "unit" }\n';
  const { field, level, verdict } = await edit(t, { ...packOf({ bottles: BOTTLES }), "config.toml": config }, { flags: [] });
  await verdict("Solvable");
  assert.equal(await field("A pour moves").inputValue(), "unit");
  for (const label of ["Bottles hold", "Holds"]) assert.equal(await field(label).getAttribute("placeholder"), "2");
  await field("A pour moves").selectOption("fit");
  assert.equal((await level()).pour, "fit");
  await field("A pour moves").selectOption("unit");
  assert.deepEqual(await level(), { bottles: BOTTLES });
});

test("what a field can't take is refused in words, and the level stays as it was", async (t) => {
  const stored = { capacity: 2, move_limit: 9, bottles: BOTTLES };
  const { page, field, type, level } = await edit(t, packOf(stored));
  const refused = async (words) => {
    await says(page, "#notices p", words);
    assert.deepEqual(await level(), stored);
  };
  await type("Bottles hold", 99);
  await refused('"Bottles hold" isn\'t used. It has to be a whole number from 1 to 16.');
  await type("Helpers allowed", 1.5);
  await refused("Helpers allowed");
  await field("Move limit").pressSequentially("e");
  await field("Move limit").blur();
  await refused("Move limit");
  await type("or one of these", "B, Z");
  await refused("Nothing in the level is labelled Z.");
  await type("Move limit", 5);
  for (let left = 3; left > 0; left--) await page.getByRole("button", { name: "Discard it" }).first().click();
  assert.deepEqual([await page.textContent("#notices"), (await level()).move_limit, await field("Bottles hold").inputValue()], ["", 5, "2"]);
});

test("a value of the wrong type is shown as JSON, and a long seed isn't rounded", async (t) => {
  const { page, field, type, level, verdict } = await edit(t, packOf({ ...BLOCK, move_limit: [3] }));
  await verdict("Invalid");
  assert.equal(await field("Move limit").inputValue(), "[3]");
  await type("Move limit", 3);
  await type("Seed", "12x");
  await says(page, "#notices p", "Seed");
  await type("Seed", "18446744073709551615");
  await verdict("Solvable");
  const { seed, move_limit } = await level();
  assert.deepEqual([seed, move_limit], ["18446744073709551615", 3]);
});

test("all that is on a board's cells moves with it, and goes with its cell", async (t) => {
  const { press, canvas, type, level } = await edit(t, packOf(BLOCK));
  await press("Hits");
  await canvas(0, 1, 1).click();
  await press("Item");
  await type("Item's name", "key");
  await canvas(0, 3, 3).click();
  await type("Rows", 5);
  await press("Move everything down");
  const { board, hits, items } = await level();
  assert.deepEqual(board, ["....", "rr..", `.${board[2][1]}..`, "....", "...b"]);
  assert.match(board[2], /[a-z]/);
  assert.deepEqual([hits, items], [[{ hits: 2, row: 2, col: 1 }], [{ item: "key", row: 4, col: 3 }]]);
  await type("Rows", 4);
  await press("Erase");
  await canvas(0, 2, 1).click();
  assert.deepEqual(Object.keys(await level()).sort(), ["batches", "board", "objective"]);
});

test("another color is taken if the game allows it", async (t) => {
  const { page, field, fill, canvas, level } = await edit(t, packOf(BLOCK));
  await fill("Another color", "teal");
  await page.keyboard.press("Enter");
  await says(page, "#notices p", "A color is one letter.");
  await fill("Another color", "t");
  await page.keyboard.press("Enter");
  await canvas(0, 1, 0).click();
  assert.deepEqual([(await level()).board[1], await field("Another color").inputValue()], ["t...", ""]);
});

test("a game with no tiles gets a control for each type of field", INTERCEPTS, async (t) => {
  const { page, press, field, type, level } = await edit(t, packOf({ game: "sokoban", rows: ["#@$.#"] }), { program: sokoban });
  const declared = (name, kind, of, scope = "level") => ({ name, label: name, type: { kind, of }, about: "", scope, default: null });
  const fields = [
    { ...declared("rooms", "any"), label: null },
    declared("dark", "flag", undefined, "part"),
    declared("title", "text"),
    declared("odds", "number", [0, 1]),
    declared("fuses", "list", [{ kind: "whole", of: [3, 9] }, 2]),
    declared("door", "object", [{ ...declared("key", "name"), label: null }]),
    declared("script", "any"),
  ];
  // No game that comes with the tool has these, so the page is told of one.
  await page.route("**/api/open", async (route) => {
    const { opened } = await (await route.fetch()).json();
    await route.fulfill({ body: `${JSON.stringify({ opened: { ...opened, fields, tiles: [], native: { rooms: [{}] } } })}\n` });
  });
  await page.reload();
  await field("dark").check();
  await type("title", "The cellar");
  await type("odds", 0.25);
  await press("Add to fuses");
  await press("Add to fuses");
  await type("Entry 2", 8);
  await type("key", "brass");
  await type("script", '{"a": [1]}');
  const wanted = { rooms: [{ dark: true }], title: "The cellar", odds: 0.25, fuses: [3, 8], door: { key: "brass" }, script: { a: [1] } };
  assert.deepEqual(await level(), wanted);
  assert.ok(await field("Add to fuses").isDisabled());
});
