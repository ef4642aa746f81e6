// The level as JSON.

import { make } from "../../report/web/dom.js";
import { bind } from "./controls.js";
import { isObject } from "./values.js";

/** @import {Level} from "./api.js" */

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

const TEXT = String.raw`("(?:\\.|[^"\\])*")`;
const COMMENT = new RegExp(String.raw`${TEXT}|//.*|/\*[^]*?\*/`, "g");
const LAST_COMMA = new RegExp(String.raw`${TEXT}|,(?=\s*[\]}])`, "g");
const NUMBER = new RegExp(String.raw`${TEXT}|[\d.eE+-]+`, "g");

/** As in a level file, there may be comments and trailing commas. A whole number past 2^53 goes in quotes. @param {string} text */
function parsed(text) {
  const quoted = (/** @type {string} */ token) =>
    /^\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
  return JSON.parse(text.trim().replace(COMMENT, "$1").replace(LAST_COMMA, "$1").replace(NUMBER, quoted));
}

/** @param {Level} level @param {(level: Level) => void} set @param {boolean} isOnlyWay */
export function asJson(level, set, isOnlyWay) {
  /** @param {string} text */
  const read = (text) => {
    const level = parsed(text);
    if (!isObject(level)) throw new Error("A level is an object, in { and }.");
    set(level);
  };
  const area = make("textarea", { rows: 14, spellcheck: "false", "aria-label": "The level as JSON" });
  return make("details", { open: isOnlyWay }, make("summary", {}, "As JSON"), bind(area, written(level), read));
}
