// Headless Chromium, for the tests of both pages.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { chromium } from "playwright-core";

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-quic"] });
after(() => browser.close());

export const PHONE = { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true };

/** Any script error, or request for something that isn't under `home`, fails the test. */
export async function visit(t, address, home, options = {}) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(20_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(home) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

/** Waits until an element's text matches. */
export const says = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
