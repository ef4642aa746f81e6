// What the tests of the editor do, in a designer's terms.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { says, visit } from "./browser.js";
import { auditIn, binary, folderWith, serve } from "./support.js";

/** The editor on the folder `pack`, unless there are other arguments. */
export async function edit(t, files, { flags = ["pack"], program = binary, browser } = {}) {
  const folder = folderWith(files);
  return inTab(t, { folder, flags, program, browser, ...(await serve(t, folder, program, ...flags)) });
}

async function inTab(t, site) {
  const { folder, flags, program, browser, address } = site;
  const page = await visit(t, address, address, browser);
  const cell = (stage, panel, row, column = 0) => page.locator(`${stage} .panel`).nth(panel).locator(`[data-cell="${row},${column}"]`);
  const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
  const field = (label) => page.getByLabel(label, { exact: true });
  /** In Firefox, Playwright's own `fill` adds to a number that is there. */
  const fill = async (label, text) => {
    if (text.length > 20) return field(label).fill(text);
    await field(label).press("ControlOrMeta+a");
    await (text === "" ? page.keyboard.press("Delete") : page.keyboard.type(text));
  };
  return {
    page,
    fill,
    press,
    field,
    canvas: (...place) => cell("#canvas", ...place),
    table: (...place) => cell("#table", ...place),
    agree: (name) => press(name, page.locator("#dialog")),
    verdict: (text) => says(page, "#verdict b", text),
    saved: () => says(page, "#title", "· saved"),
    async type(label, value) {
      await fill(label, String(value));
      await field(label).blur();
    },
    level: async () => JSON.parse(await field("The level as JSON").inputValue()),
    file: (name) => readFileSync(join(folder, name), "utf8"),
    write: (name, text) => writeFileSync(join(folder, name), text),
    anotherTab: () => inTab(t, site),
    stop: site.stop,
    /** On another port, and in a browser that has never seen it. */
    async restart() {
      site.stop();
      return inTab(t, { ...site, ...(await serve(t, folder, program, ...flags)) });
    },
    /** Waits until the server has a draft with this text. */
    async kept(text) {
      for (let tries = 0; ; tries++) {
        const { drafts } = await (await fetch(`${address}api/unsaved`, { method: "POST", body: "{}" })).json();
        const works = JSON.stringify(drafts.map(({ work }) => work));
        if (works.includes(text)) return;
        if (tries === 200) throw new Error(`No ${text} in ${works}`);
        await page.waitForTimeout(100);
      }
    },
    run: (...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8" }),
    audit() {
      const { status, report } = auditIn(folder, program, ...flags);
      return { status, ...JSON.parse(report("audit.json")) };
    },
  };
}

/** Plays each hint until the level is won. */
export async function followHints({ page, press, field }) {
  for (let move = 1; !(await page.locator("#fate").textContent()).startsWith("Won"); move++) {
    await press("Hint");
    await says(page, "#fate", "Try ");
    const [, label] = (await page.locator("#fate b").textContent()).match(/Try (.*)\.$/);
    await field("Or pick a move").selectOption({ label });
    await says(page, "#fate", `After move ${move}:`);
  }
}

/** With the mouse, through the middles of these elements. Between them the page hears of no move, as with a quick hand. */
export async function drag(page, ...stops) {
  const boxes = [];
  for (const stop of stops) {
    // The picture is drawn anew with each answer.
    let box = null;
    while (!box) box = await stop.boundingBox();
    boxes.push(box);
  }
  for (const [index, { x, y, width, height }] of boxes.entries()) {
    await page.mouse.move(x + width / 2, y + height / 2);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}
