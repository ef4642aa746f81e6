import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { says, visit } from "../browser.js";
import { edit } from "../editing.js";
import { audit, binary } from "../support.js";

const LEVEL = { game: "block", board: ["rr..", "....", "....", "...b"], objective: { lines: 1 }, batches: [["#", "#", "#"]], move_limit: 1 };

test("holes are painted, moved, played around and saved", async (t) => {
  const editor = await edit(t, { "pack/a.json": JSON.stringify(LEVEL) });
  const { page, press, canvas, table, verdict } = editor;
  await verdict("Unsolvable");
  await press("Hole");
  await canvas(0, 0, 2).click();
  await canvas(0, 3, 3).click();
  await canvas(0, 3, 3).locator(".crossed").waitFor();
  assert.equal((await editor.level()).board[3], "....", "a hole takes the block's place");
  await press("Paint");
  await canvas(0, 3, 3).click();
  await press("Move everything down");
  await verdict("Solvable in 1 move");

  await press("Play");
  await table(0, 1, 2).locator(".crossed").waitFor();
  await table(1, 0, 0).click();
  await table(0, 1, 2).click();
  await table(0, 1, 3).click();
  await says(page, "#fate", "Won in 1 move");
  await press("Save");
  await editor.saved();
  assert.deepEqual(JSON.parse(editor.file("pack/a.json")).holes, [{ row: 1, col: 2 }]);
});

test("a hole is drawn in the report's page and in the terminal", async (t) => {
  const { folder } = audit({ "a.json": JSON.stringify({ ...LEVEL, holes: [{ row: 0, col: 2 }] }) }, "a.json");
  const file = pathToFileURL(join(folder, "reports/report.html")).href;
  const page = await visit(t, file, file);
  await page.click("tbody a");
  await page.locator('#stage [data-cell="0,2"] .crossed').waitFor();
  await says(page, "#legend", "╳ = closed");
  assert.match(execFileSync(binary, ["solve", "a.json"], { cwd: folder, encoding: "utf8" }), /r +r +╳ +·/);
});
