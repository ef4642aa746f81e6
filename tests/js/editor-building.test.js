// Levels of each game, from nothing to an audited file.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, isFirefox, says } from "./browser.js";
import { drag, edit, followHints } from "./editing.js";
import { sokoban } from "./support.js";

const SMALL = { "pack/a.json": '{"capacity": 2, "bottles": [["red", "blue"], ["blue", "red"], []]}' };

test("a sort level is made, broken, mended, played, saved and audited", async (t) => {
  const editor = await edit(t, { "pack/": "" });
  const { page, press, agree, canvas, table, type, verdict } = editor;
  await press("New");
  await agree("Start");
  await verdict("Invalid");
  await type("Bottles hold", 3);
  await page.waitForFunction(() => document.querySelectorAll("#canvas [data-cell]").length === 12);
  for (const [bottle, color] of ["red", "blue", "green"].entries()) {
    await press(color);
    await drag(page, canvas(bottle, 2), canvas(bottle, 0));
  }
  await press("Swap");
  await drag(page, canvas(0, 0), canvas(1, 0));
  await canvas(1, 2).click();
  await canvas(2, 0).click();
  const built = [["red", "red", "blue"], ["green", "blue", "red"], ["green", "green", "blue"], []];
  assert.deepEqual((await editor.level()).bottles, built);
  await verdict("Solvable in 5 moves");
  await says(page, "#difficulty", "difficulty");
  await says(page, "#helpers", "Helper bottle");

  await press("Erase");
  await canvas(0, 0).click();
  await verdict("Invalid");
  assert.equal(await page.locator("#canvas .fault").count(), 2, "the two blue layers that are left are marked");
  await press("Undo");
  await verdict("Solvable");

  await type("Move limit", 3);
  await verdict("Unsolvable");
  await page.locator(".mend", { hasText: "Swap" }).first().click();
  await verdict("Solvable in 3 moves");
  await press("Undo");
  await type("Move limit", 5);
  await verdict("Solvable in 5 moves");

  await press("Play");
  const pour = async (from, to) => {
    await table(from, 2).click();
    await table(to, 2).click();
  };
  await says(page, "#fate", "It can be won, in 5 more moves");
  await pour(1, 3);
  await says(page, "#fate", "Move 1, B -> D, lost it");
  await press("Go back to before move 1");
  await says(page, "#fate", "Start");
  await followHints(editor);
  await press("Keep as the witness");
  await says(page, "#saving", "Your win of 5 moves is stored");
  await press("Solution");
  await page.keyboard.press("End");
  await says(page, "#outcome", "Won in 5 moves");

  await press("Save");
  await editor.saved();
  const { id, bottles, move_limit, witness } = JSON.parse(editor.file("pack/level-001.json"));
  assert.deepEqual([id, bottles, move_limit, witness.length], ["level-001", built, 5, 5]);
  const { status, levels } = editor.audit();
  assert.deepEqual([status, levels[0].verdict, levels[0].witness], [0, "solvable", "ok"]);
});

test("a block level is made, broken, mended, played, saved and audited", async (t) => {
  const editor = await edit(t, SMALL, { browser: { viewport: { width: 1280, height: 1400 } } });
  const { page, press, agree, field, canvas, table, type, verdict } = editor;
  await verdict("Solvable");
  await press("New");
  await field("Game").selectOption("block");
  await agree("Start");
  await page.locator("#canvas [data-cell='7,7']").waitFor();
  await drag(page, canvas(0, 7, 0), canvas(0, 7, 4));
  await press("Item");
  await canvas(0, 7, 2).click();
  await type("Lines", "");
  await type("Collect gem", 1);
  await press("Add a batch");
  await press("Row 0, column 2");
  await type("Move limit", 1);
  await type("ID", "gems");
  const board = [...Array(7).fill("........"), "rrrrr..."];
  const built = { board, objective: { collect: { gem: 1 } }, seed: 1, items: [{ item: "gem", row: 7, col: 2 }], batches: [["###", "#/#", "##/##"]], move_limit: 1 };
  assert.deepEqual(await editor.level(), built);
  await verdict("Solvable in 1 move");

  await press("Erase");
  await canvas(0, 7, 4).click();
  await verdict("Unsolvable");
  await page.locator(".mend").first().click();
  await verdict("Solvable");
  await press("Undo");
  await press("Undo");
  await verdict("Solvable in 1 move");

  await press("Play");
  await table(2, 0, 0).click();
  await table(0, 0, 0).click();
  await says(page, "#fate", "lost it");
  await press("Take back");
  await says(page, "#fate", "It can be won");
  await drag(page, table(1, 0, 0), table(0, 7, 6));
  await says(page, "#fate", "Won in 1 move");
  await press("Keep as the witness");
  await page.keyboard.press("Control+s");
  await editor.saved();
  assert.deepEqual(JSON.parse(editor.file("pack/gems.json")), { game: "block", ...built, witness: [{ slot: 0, row: 7, col: 5 }] });
  const { status, levels } = editor.audit();
  assert.deepEqual([status, levels[1].id, levels[1].verdict, levels[1].witness], [0, "gems", "solvable", "ok"]);
});

test("each mechanic of a bottle can be set, and what opens on a bottle follows it", async (t) => {
  const editor = await edit(t, SMALL);
  const { press, field, canvas, type } = editor;
  await press("Add an empty bottle");
  await type("Holds", 1);
  await field("Role").selectOption("storage");
  await field("Takes only").selectOption("red");
  await type("or one of these", "b");
  await press("Add an empty bottle");
  await field("Locked until a helper opens it").check();
  await field("A pour moves").selectOption("unit");
  await press("Hide");
  await canvas(0, 1).click();
  await press("Arrange");
  await canvas(0, 0).click();
  await canvas(1, 0).click();
  await field("Place the bottles freely").check();
  await press("Move it up");
  await editor.verdict("Solvable");
  const { bottles, pour, positions } = await editor.level();
  const special = { layers: [], capacity: 1, role: "storage", only: "red", opens: { bottles: ["A"] } };
  assert.deepEqual(bottles, [["blue", "red"], { layers: ["red", "blue"], hidden: 1 }, [], special, { layers: [], locked: true }]);
  assert.deepEqual([pour, positions[1]], ["unit", { x: 100, y: 100 }]);

  await press("Play");
  await editor.page.locator("#table .unseen").waitFor();
});

test("the keys alone build and play, and undo and redo", async (t) => {
  const { page, press, verdict, level } = await edit(t, SMALL);
  const keys = async (...all) => {
    for (const key of all) await page.keyboard.press(key);
  };
  await verdict("Solvable in 3 moves");
  await page.locator("#canvas").focus();
  await keys("3", "Enter", "ArrowRight", "ArrowRight", "Enter");
  await says(page, "#build .spoken", "C, 2 from the bottom");
  assert.deepEqual((await level()).bottles, [["red"], ["blue", "red"], ["blue"]]);
  await keys("Control+z");
  await verdict("Solvable in 3 moves");
  await keys("Control+Shift+z");
  await verdict("Solvable in 2 moves");
  await press("Play");
  await says(page, "#fate", "It can be won");
  await page.locator("#table").focus();
  await keys("ArrowRight", "Enter", "ArrowLeft", "Enter", "ArrowRight", "Enter", "ArrowRight", "Enter");
  await says(page, "#fate", "Won in 2 moves");
});

test("a finger builds on a phone, and nothing is wider than the screen", async (t) => {
  const { page, canvas, verdict, level } = await edit(t, SMALL, { browser: PHONE });
  await verdict("Solvable");
  await (isFirefox ? canvas(2, 1).click() : canvas(2, 1).tap());
  await verdict("Invalid");
  assert.deepEqual((await level()).bottles[2], ["blue"]);
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 390);
});

test("a game with no builder is painted with its tiles, resized, played and saved", async (t) => {
  const level = { game: "sokoban", rows: ["#####", "#@$.#", "#####"] };
  const editor = await edit(t, { "pack/a.json": JSON.stringify(level) }, { program: sokoban });
  const { page, press, canvas, table, type, verdict } = editor;
  await verdict("Solvable in 1 move");
  const swatch = await page.getByRole("button", { name: "$", exact: true }).evaluate((it) => it.style.background);
  assert.equal(await canvas(0, 1, 2).locator("rect").getAttribute("fill"), swatch.replaceAll(" ", ""));
  await type("Columns", 6);
  await drag(page, canvas(0, 0, 5), canvas(0, 2, 5));
  await press(".");
  await canvas(0, 1, 4).click();
  await verdict("Invalid");
  await press("Erase");
  await canvas(0, 1, 3).click();
  await type("Move limit", 2);
  await verdict("Solvable in 2 moves");

  await press("Play");
  await table(0, 1, 2).click();
  await table(0, 1, 3).click();
  await says(page, "#fate", "After move 1");
  await drag(page, table(0, 1, 3), table(0, 1, 4));
  await says(page, "#fate", "Won in 2 moves");
  await press("Save");
  await editor.saved();
  assert.deepEqual(JSON.parse(editor.file("pack/a.json")), { ...level, rows: ["######", "#@$ .#", "######"], move_limit: 2 });
});

test("such a game's level is started from nothing, and can be typed too", async (t) => {
  const editor = await edit(t, { "pack/": "" }, { program: sokoban });
  await editor.press("New");
  await editor.field("Game").selectOption("sokoban");
  await editor.agree("Start");
  await editor.canvas(0, 6, 1).click();
  assert.equal((await editor.level()).rows[6], " #     ");
  await editor.page.getByText("As JSON").click();
  await editor.type("The level as JSON", JSON.stringify({ rows: ["######", "#@$ .#", "######"] }));
  await editor.verdict("Solvable in 2 moves");
  await editor.press("Play");
  await followHints(editor);
});
