import assert from "node:assert/strict";
import { test } from "node:test";
import { says } from "../browser.js";
import { edit } from "../editing.js";

test("a piece is played in each of its turns", async (t) => {
  const level = { game: "block", board: ["r...", "....", "....", "...."], objective: { lines: 1 }, batches: [["#./#./##", "#", "#"]], move_limit: 1 };
  const editor = await edit(t, { "pack/a.json": JSON.stringify(level) });
  const { page, press, table, verdict } = editor;
  await verdict("Solvable in 1 move");
  await editor.field("Pieces may be turned").check();
  await press("Play");
  const placed = async () => {
    await says(page, "#fate", "After move 1");
    const cells = page.locator("#table .panel").first().locator("[data-cell]:has(.painted)");
    return (await cells.evaluateAll((all) => all.map((it) => it.dataset.cell))).slice(1).join(" ");
  };
  const shapes = { "as it is": "1,2 2,2 3,2 3,3", "turned 90° clockwise": "2,1 2,2 2,3 3,1", "turned 180° clockwise": "1,1 1,2 2,2 3,2" };
  for (const [way, cells] of Object.entries(shapes)) {
    await says(page, "#fate", "Start");
    await table(1, 1, 0).click();
    await press(`Play it ${way}`);
    await table(0, 2, 2).click();
    assert.equal(await placed(), cells);
    await press("Restart");
  }

  await says(page, "#fate", "Start");
  for (let presses = 0; presses < 2; presses++) await table(1, 1, 0).click();
  await table(0, 0, 2).click();
  await says(page, "#fate", "Won in 1 move");
  await press("Keep as the witness");
  await press("Save");
  await editor.saved();
  assert.deepEqual(JSON.parse(editor.file("pack/a.json")), { ...level, rotate: true, witness: [{ slot: 0, row: 0, col: 1, turns: 1 }] });
});
