// report.html in headless Chromium. It needs the release build, and the examples that `cargo test` builds.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { audit, auditWith, read, sokoban } from "./support.js";

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-quic"] });
after(() => browser.close());

const open = (t, levels, ...flags) => show(t, audit({ "levels.json": JSON.stringify(levels) }, "levels.json", ...flags));
const auditSokoban = (rows) => auditWith(sokoban, { "l.json": JSON.stringify({ game: "sokoban", rows }) }, "l.json", "--playouts", "0");

/** Opens an audit's page. Any script error or request fails the test. */
async function show(t, { folder }) {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().includes("report.html") || faults.push(request.url()));
  t.after(() => assert.deepEqual(faults, []));
  await page.goto(pathToFileURL(join(folder, "reports/report.html")).href);
  return page;
}

const firstColumn = (page) => page.locator("tbody td:first-child").allTextContents();
const cellTexts = (page) => page.locator("#stage > g > g text").allTextContents();

test("the table sorts and filters, and the worst level comes first", async (t) => {
  const page = await open(t, read("tests/data/pacing/spike.json"));
  assert.match(await page.locator("#findings li").first().textContent(), /^#1 worst paced.*p17/);
  await page.getByRole("button", { name: "Difficulty" }).dblclick();
  assert.deepEqual((await firstColumn(page)).slice(0, 2), ["p17", "p30"]);
  await page.fill("#search", "spike");
  assert.deepEqual(await firstColumn(page), ["p17"]);
});

test("a level plays to its end by keyboard alone, with its traps marked", async (t) => {
  const page = await open(t, read("tests/data/pacing/spike.json"));
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.locator("#moves small", { hasText: "the tightest step" }).waitFor();
  await page.keyboard.press("ArrowRight");
  assert.match(await page.textContent("#status"), /^After move 1 of/);
  await page.keyboard.press("End");
  assert.match(await page.textContent("#status"), /every bottle is sorted$/);
  const cells = await cellTexts(page);
  assert.ok(cells.every((text, index) => text === cells[index - (index % 4)]) && new Set(cells).size === 15);
  await page.keyboard.press("Escape");
  assert.ok(await page.isHidden("#level"));
});

test("a click on the curve opens that level", async (t) => {
  const page = await open(t, read("tests/data/pacing/spike.json"));
  await page.locator("section svg text", { hasText: "#1 p17" }).click();
  await page.locator("#level-title", { hasText: "p17" }).waitFor();
});

test("a block level plays, and a failed witness says where", async (t) => {
  const level = read("packs/block/chapter-01/b-007.json");
  const page = await open(t, [{ ...level, witness: [level.witness[0], level.witness[0]] }]);
  await page.click("tbody a");
  await page.locator("#step").press("End");
  assert.match(await page.textContent("#status"), /(\d) of \1, \w+ (\d) of \2, score [1-9]/);
  await page.selectOption("#play", "Witness");
  assert.match(await page.textContent("#moves .error"), /^move 2: .* played already/);
});

test("a large, oblong grid of a studio's own game fits a phone and plays", async (t) => {
  const floor = Array(17).fill(`#${" ".repeat(28)}#`);
  const page = await show(t, auditSokoban(["#".repeat(30), `#@$ .${" ".repeat(24)}#`, ...floor, "#".repeat(30)]));
  await page.setViewportSize({ width: 360, height: 740 });
  await page.click("tbody a");
  await page.locator("#step").press("End");
  assert.match(await page.textContent("#status"), /^After move 2 of 2, 1,3 right: won$/);
  const cells = await cellTexts(page);
  assert.deepEqual([cells.length, cells.indexOf("*")], [600, 34]);
  const evens = (count) => Array.from({ length: count }, (_, half) => String(2 * half));
  assert.deepEqual((await page.locator("#stage > g > text").allTextContents()).filter(Boolean), [...evens(10), ...evens(15)]);
  const { x, width } = await page.locator("#stage").boundingBox();
  assert.ok(x >= 0 && x + width <= 360 && width > 280);
});

test("a game that draws nothing plays with no picture", async (t) => {
  const { folder, report } = auditSokoban(["######", "#@$ .#", "######"]);
  const undrawn = report("report.html").replace(/"\[\[\[\\"grid\\".*?\]\],/, '"[[],');
  writeFileSync(join(folder, "reports/report.html"), undrawn);
  const page = await show(t, { folder });
  await page.click("tbody a");
  await page.locator("#step").press("End");
  assert.match(await page.textContent("#status"), /^After move 2 of 2, .*: won$/);
  assert.ok(await page.isHidden("#stage"));
});

test("users' text stays text", async (t) => {
  const text = "</script><!--<img src=x onerror=alert(1)>@@data@@";
  const page = await open(t, [{ id: text, capacity: 2, bottles: [[text, "<b>"], ["<b>", text], []], [text]: 1 }]);
  assert.deepEqual(await firstColumn(page), [text]);
  await page.click("tbody a");
  await page.locator("#level[open]").waitFor();
  assert.ok((await cellTexts(page)).includes("<b>"));
  assert.equal(await page.locator("img").count(), 0);
});

test("5,000 levels are all reachable, and only a page of them is in the document", async (t) => {
  const good = read("tests/data/pacing/good.json");
  const levels = Array.from({ length: 5000 }, (_, id) => ({ id, bottles: good[id % 30].bottles }));
  const page = await open(t, levels, "--playouts", "3");
  assert.equal((await firstColumn(page)).length, 100);
  await page.click("#next-page");
  assert.equal(await page.textContent("#count"), "101 to 200 of 5000.");
  await page.fill("#search", "4999");
  await page.click("tbody a");
  await page.locator("#level-title", { hasText: "4999" }).waitFor();
});
