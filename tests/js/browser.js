// A headless browser, for the tests of both pages. It is Chromium, or Firefox with BROWSER=firefox.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

const onPath = (...names) => execFileSync("sh", ["-c", names.map((name) => `command -v ${name}`).join(" || ")], { encoding: "utf8" }).trim();

export const isFirefox = process.env.BROWSER === "firefox";
const browsers = new Map();
after(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

/** Firefox can't emulate a user's preferences, so it is started with them. */
function browserFor({ colorScheme, reducedMotion }) {
  const firefoxUserPrefs = { "ui.systemUsesDarkTheme": Number(colorScheme === "dark"), "ui.prefersReducedMotion": Number(reducedMotion === "reduce") };
  const key = isFirefox ? JSON.stringify(firefoxUserPrefs) : "";
  // That channel drives an ordinary Firefox through WebDriver BiDi. From 1.65 on, Playwright sends it a command that Debian's lacks.
  const launch = () =>
    isFirefox
      ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"), firefoxUserPrefs })
      : chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args: ["--disable-background-networking", "--disable-quic"] });
  if (!browsers.has(key)) browsers.set(key, launch());
  return browsers.get(key);
}

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const TABLET = { viewport: { width: 768, height: 1024 } };
export const PHONE = { viewport: { width: 390, height: 720 }, ...(!isFirefox && { hasTouch: true, isMobile: true }) };

/** Any script error, or request for something that isn't under `home`, fails the test. */
export async function visit(t, address, home, options = {}) {
  const page = await (await browserFor(options)).newPage(options);
  page.setDefaultTimeout(20_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => [home, "data:"].some((start) => request.url().startsWith(start)) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

/** Waits until an element's text matches. */
export const says = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

/** Fails on what axe calls serious or critical. */
export async function expectAccessible(page) {
  await page.evaluate(`${axe.source}; 0`);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).slice(0, 3)}`), []);
}

/** Waits until the focus is on or in such an element. */
export const hasFocus = (page, selector) => page.waitForFunction((wanted) => document.activeElement.closest(wanted), selector);

/** Fails if a text of a chart that is shown reaches out of it. */
export async function expectWholeLabels(page) {
  const cut = await page.locator(".chart:visible svg text").evaluateAll((texts) => {
    const isCut = (text) => {
      const [own, chart] = [text, text.ownerSVGElement].map((it) => it.getBoundingClientRect());
      return own.left < chart.left - 2 || own.right > chart.right + 2 || own.top < chart.top - 2 || own.bottom > chart.bottom + 2;
    };
    return texts.length === 0 ? ["no chart"] : texts.filter(isCut).map((text) => text.textContent);
  });
  assert.deepEqual(cut, []);
}

/** For a test that changes or holds back the server's answers. */
export const INTERCEPTS = { skip: isFirefox && "Playwright can't do that in Firefox" };
