// The level as JSON: beside a game's own builder, or in place of one.

import { make } from "../../report/web/dom.js";
import { messageOf } from "./api.js";
import { bind, isObject } from "./controls.js";
import { notice } from "./notices.js";

/** @import {Level} from "./api.js" */
/** @import {Builder} from "./build.js" */

/** @type {Builder} */
export const typed = {
  fits: () => true,
  blank: (model) => model,
  colors: () => [],
  tools: () => [],
  form: () => [],
};

/** A field to a line, and a line to each entry of a long list. @param {Level} level */
function written(level) {
  const fields = Object.entries(level).map(([key, value]) => {
    const isLong = Array.isArray(value) && JSON.stringify(value).length > 50;
    const text = isLong
      ? `[\n${value.map((entry) => `    ${JSON.stringify(entry)}`).join(",\n")}\n  ]`
      : JSON.stringify(value);
    return `  ${JSON.stringify(key)}: ${text}`;
  });
  return `{\n${fields.join(",\n")}\n}`;
}

/** @param {Level} level @param {(level: Level) => void} set @param {boolean} isOnlyWay */
export function asJson(level, set, isOnlyWay) {
  /** @param {string} text */
  const read = (text) => {
    try {
      const parsed = JSON.parse(text);
      if (!isObject(parsed)) throw new Error("it isn't an object");
      notice("typed", null);
      set(parsed);
    } catch (error) {
      notice("typed", `The JSON that you typed isn't used: ${messageOf(error)}`);
    }
  };
  const area = bind(
    make("textarea", { rows: 14, spellcheck: "false", "aria-label": "The level as JSON" }),
    written(level),
    read,
  );
  return make("details", { open: isOnlyWay }, make("summary", {}, "As JSON"), area);
}
