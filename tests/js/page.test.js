// report.html in a browser. It needs the release build, and the examples that `cargo test` builds.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, isFirefox, says, visit } from "./browser.js";
import { audit, auditWith, read, sokoban } from "./support.js";

const auditLevels = (levels, ...flags) => audit({ "levels.json": JSON.stringify(levels) }, "levels.json", ...flags);
const open = (t, levels, ...flags) => show(t, auditLevels(levels, ...flags));
const auditSokoban = (rows) => auditWith(sokoban, { "l.json": JSON.stringify({ game: "sokoban", rows }) }, "l.json", "--playouts", "0");

function show(t, { folder }, { hash = "", ...options } = {}) {
  const file = pathToFileURL(join(folder, "reports/report.html")).href;
  return visit(t, file + hash, file, options);
}

const spike = () => read("tests/data/pacing/spike.json");
const tiny = (id, more) => ({ id, capacity: 2, bottles: [["red", "blue"], ["blue", "red"], []], ...more });
const hashOf = (page) => new URL(page.url()).hash;
const firstColumn = (page) => page.locator("#levels tbody td:first-child").allTextContents();
const cellTexts = (page) => page.locator("#stage > g > g text").allTextContents();

test("the table sorts and filters, and the worst level comes first", async (t) => {
  const page = await open(t, spike());
  assert.match(await page.locator("#findings li").first().textContent(), /^#1 worst paced.*p17/);
  await page.getByRole("button", { name: "Difficulty" }).dblclick();
  assert.deepEqual((await firstColumn(page)).slice(0, 2), ["p17", "p30"]);
  await page.fill("#search", "spike");
  assert.deepEqual(await firstColumn(page), ["p17"]);
});

test("a level plays to its end by keyboard alone, with its traps marked", async (t) => {
  const page = await open(t, spike());
  await page.locator("#findings a").first().focus();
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

test("a block level plays, and a failed witness says where", async (t) => {
  const level = read("packs/block/chapter-01/b-007.json");
  const page = await open(t, [{ ...level, witness: [level.witness[0], level.witness[0]] }]);
  await page.click("tbody a");
  await page.locator("#step").press("End");
  assert.match(await page.textContent("#status"), /(\d) of \1, \w+ (\d) of \2, score [1-9]/);
  assert.match(await page.textContent("#outcome"), /^Won in \d+ moves?\.$/);
  assert.ok((await page.locator("#stage .cleared").count()) > 0);
  await page.selectOption("#play", "Witness");
  assert.match(await page.textContent("#moves .error"), /^Move 2: .* played already/);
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
  const undrawn = report("report.html").replace(/"\[\[\\"grid\\".*?\]\]"/, '"[]"');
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
  assert.ok((await page.locator("*").count()) < 5000);
  await page.click("#next-page");
  assert.equal(await page.textContent("#count"), "101 to 200 of 5000.");
  await page.fill("#search", "4999");
  await page.click("tbody a");
  await page.locator("#level-title", { hasText: "4999" }).waitFor();
});

test("an invalid level shows its board, with the fault marked", async (t) => {
  const bottles = [["red", "blue", "red"], ["blue", "red", "green"], ["blue", "green"], []];
  const board = ["rrrr", "....", "b...", "...."];
  const page = await open(t, [{ id: "count", capacity: 3, bottles }, { id: "line", game: "block", board, objective: { lines: 1 } }]);
  await page.click("tbody a >> text=count");
  assert.equal((await cellTexts(page)).filter((text) => text === "green").length, 2);
  assert.equal(await page.locator("#stage .fault").count(), 2);
  await page.keyboard.press("Escape");
  await page.click("tbody a >> text=line");
  const [mark, first, last] = await Promise.all([".fault", '[data-cell="0,0"]', '[data-cell="0,3"]'].map((it) => page.locator(`#stage ${it}`).boundingBox()));
  assert.ok(Math.abs(mark.x - first.x) < 5 && Math.abs(mark.y - first.y) < 5 && mark.x + mark.width > last.x + last.width - 5);
});

/** 600 easy levels with five spikes, two of them side by side and one with another level's ID. */
function crowded() {
  const easy = spike().slice(4, 10);
  const levels = Array.from({ length: 600 }, (_, place) => ({ id: `l${place}`, bottles: easy[place % 6].bottles }));
  for (const [place, model] of [[283, 16], [284, 21], [300, 16], [450, 27], [599, 16]]) levels[place].bottles = spike()[model].bottles;
  levels[450].id = "l20";
  return levels;
}

for (const [name, options] of [["wide", {}], ["narrow", PHONE]]) {
  test(`a label or a mark of the ${name} curve opens its own level, and covers no other text`, async (t) => {
    const page = await show(t, auditLevels(crowded(), "--playouts", "40"), options);
    const chart = page.locator(`figure.${name}`);
    const labels = await chart.locator("text[data-place]").all();
    assert.equal(labels.length, 5);
    const places = [];
    for (const label of labels) {
      const place = Number(await label.getAttribute("data-place"));
      const { width, height } = await label.boundingBox();
      const targets = [[label, { x: 2, y: height / 2 }], [label, { x: width - 2, y: height / 2 }], [chart.locator(`path[data-place="${place}"]`)]];
      for (const [target, position] of targets) {
        await target.click({ position, force: true });
        await says(page, "#level-facts", `level ${place + 1} `);
        await page.evaluate(() => history.back());
        await page.locator("#level").waitFor({ state: "hidden" });
      }
      places.push(place);
    }
    assert.deepEqual(places.sort((a, b) => a - b), [283, 284, 300, 450, 599]);
    // By its letters, since Firefox counts a label's shadow as part of its box.
    const boxes = await chart.locator("svg text").evaluateAll((texts) =>
      texts.map((it) => {
        const [first, last] = [0, it.getNumberOfChars() - 1].map((at) => it.getExtentOfChar(at));
        const sides = [first.x, first.y, last.x + last.width - first.x, first.height];
        return new DOMRect(...sides.map((side) => side * it.getScreenCTM().a)).toJSON();
      }),
    );
    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom - 2 && b.top < a.bottom - 2;
    assert.ok(boxes.every((a) => a.height > 11 && boxes.every((b) => a === b || !overlap(a, b))));
  });
}

test("the curve names the level under the pointer, and the keys walk along it", async (t) => {
  const page = await open(t, spike());
  await page.hover("figure.wide path[data-place]");
  await says(page, "figure.wide .tip", /^p17: difficulty \d+/);
  await page.locator("figure.wide svg").press("ArrowRight");
  await page.keyboard.press("Enter");
  await says(page, "#level-title", "p18");
});

test("the table lists one chapter's hardest, keeps an earlier order, and tells verdicts apart", async (t) => {
  const stuck = { id: "stuck", capacity: 2, move_limit: 1, bottles: tiny().bottles, chapter: 3, index: 1 };
  const helped = { id: "helped", bottles: [[1, 2, 1, 2], [2, 1, 2, 1], { layers: [], locked: true }], chapter: 3, index: 2 };
  const levels = [...spike().map((level, place) => ({ ...level, chapter: 1 + Math.floor(place / 15), index: 1 + (place % 15) })), stuck, helped];
  const page = await open(t, levels);
  await page.getByRole("button", { name: "Difficulty" }).dblclick();
  await page.getByRole("button", { name: "Chapter" }).click();
  const order = await firstColumn(page);
  assert.deepEqual([order[0], order[15], order[16]], ["p13", "p17", "p30"]);
  await page.selectOption("#chapter", "2");
  assert.deepEqual(await firstColumn(page), order.slice(15, 30));
  await page.selectOption("#chapter", "3");
  const column = (await page.locator("th button").allTextContents()).indexOf("Helpers needed") + 1;
  assert.deepEqual(await page.locator(`td:nth-child(${column})`).allTextContents(), ["", "1"]);
  await page.fill("#search", "solvable");
  assert.deepEqual(await firstColumn(page), []);
  await page.fill("#search", "unsolv");
  assert.deepEqual(await firstColumn(page), ["stuck"]);
});

test("an address still opens its level, play and move after an earlier level is removed", async (t) => {
  const levels = [tiny("a"), tiny("b & #c", { witness: ["B -> C", "A -> B", "C -> A"] }), tiny("d"), tiny("d", { move_limit: 9 })];
  const page = await open(t, levels);
  await page.click("tbody a >> nth=1");
  await page.selectOption("#play", { index: 1 });
  await page.click("#forward");
  await page.click("#forward");
  const later = auditLevels(levels.slice(1));
  const shared = await show(t, later, { hash: hashOf(page) });
  await says(shared, "#level-title", "b & #c");
  assert.match(await shared.textContent("#status"), /^After move 2 of 3, A -> B/);

  await page.keyboard.press("Escape");
  await page.click("tbody a >> nth=3");
  await says(await show(t, later, { hash: hashOf(page) }), "#level-facts", "level 3 ");
  await says(await show(t, later, { hash: "#pack=levels&id=a" }), "#missing", 'no level "a"');
});

test("filters hold after Back and a reload, and a closed level leaves no step in the history", { skip: isFirefox && "Playwright can't go back in Firefox" }, async (t) => {
  const page = await open(t, spike());
  await page.fill("#search", "p1");
  await page.getByRole("button", { name: "Difficulty" }).dblclick();
  const [rows, hash] = [await firstColumn(page), hashOf(page)];
  for (const row of [0, 1, 2]) {
    await page.click(`tbody a >> nth=${row}`);
    await page.click("#forward");
    await page.getByRole("button", { name: "Close" }).click();
    await page.waitForURL((url) => url.hash === hash);
  }
  await page.goBack();
  assert.equal(page.url(), "about:blank");
  for (const arrive of [() => page.goForward(), () => page.reload()]) {
    await arrive();
    assert.deepEqual([await page.inputValue("#search"), await firstColumn(page), await page.isHidden("#level")], ["p1", rows, true]);
  }
});

test("with 2,500 findings the last level has its own, and Next shows the headings", async (t) => {
  const page = await open(t, Array.from({ length: 2500 }, (_, id) => tiny(id, { move_limit: 1 })), "--playouts", "0");
  await page.click("#next-page");
  const { y } = await page.locator("thead").boundingBox();
  assert.ok(y >= 0 && y < 300);
  await page.fill("#search", "over-limit 2499");
  await page.click("tbody a");
  await says(page, "#level-findings", "over-limit");
});

for (const options of [PHONE, { viewport: { width: 1024, height: 560 } }]) {
  test(`at ${options.viewport.width} px a level opens at its title, and Forward stays put`, async (t) => {
    const page = await show(t, auditLevels(spike()), options);
    await page.click("tbody a >> text=p17");
    const box = (selector) => page.locator(selector).boundingBox();
    for (const selector of ["#level-title", "#level form button", "#level-facts"]) assert.ok((await box(selector)).y >= 0);
    assert.equal(await page.locator("#level").evaluate((dialog) => dialog.scrollTop), 0);
    const { x, y, width, height } = await box("#forward");
    assert.ok(y + height <= options.viewport.height);
    for (let tap = 0; tap < 12; tap++) await page.mouse.click(x + width / 2, y + height / 2);
    assert.match(await page.textContent("#status"), /^After move 12 of/);
    assert.ok((await box("#stage [data-cell] >> nth=0")).width > 30);
  });
}

test("a failed witness's link opens the witness at the move that fails, and marks it", async (t) => {
  const page = await open(t, [tiny("a", { witness: ["A -> C", "B -> C", "B -> A"] })]);
  await page.click("#findings a");
  assert.equal(await page.inputValue("#play"), "Witness");
  assert.match(await page.textContent("#outcome"), /^Move 2, B -> C: C is topped by blue/);
  assert.equal(await page.locator("#stage .fault").count(), 2);
  await page.click("#back");
  assert.equal(await page.locator("#stage .fault").count(), 0);
});

test("colors are those of their names, white has an outline, and no backtick shows", async (t) => {
  const page = await open(t, [{ capacity: 2, bottles: [["lightblue", "white"], ["white", "lightblue"], []] }]);
  assert.ok((await page.locator("#findings code").count()) > 0);
  assert.doesNotMatch(await page.innerText("main"), /`/);
  await page.click("tbody a");
  const paint = (name) => page.locator("#stage [data-cell]", { hasText: name }).first().locator("rect");
  assert.equal(await paint("lightb").getAttribute("fill"), "rgb(173,216,230)");
  assert.notEqual(await paint("white").evaluate((rect) => getComputedStyle(rect).stroke), "none");
});
