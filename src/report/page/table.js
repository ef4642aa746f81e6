// The table of levels, as the address filters and orders it.

import { button, fill, find, make, part } from "../web/dom.js";
import { address, addressWithoutLevel, amend, levelLink } from "./address.js";
import { data, findingsOf } from "./data.js";

/** @import {Level} from "./data.js" */
/** @typedef {{key: keyof Level, sign: number}} Ordering */

const PAGE = 100;
const MOST_ORDERINGS = 3;
const TAGS = ["tutorial", "easy", "medium", "hard", "challenge"];
const VERDICTS = ["solvable", "needs-helpers", "unsolvable", "unknown", "invalid"];

/** @type {[heading: string, key: keyof Level][]} */
const ALL_COLUMNS = [
  ["Level", "id"],
  ["Pack", "pack"],
  ["Chapter", "chapter"],
  ["#", "index"],
  ["Tag", "tag"],
  ["Verdict", "verdict"],
  ["Helpers needed", "helpers"],
  ["Moves", "moves"],
  ["Spare moves", "slack"],
  ["Wins %", "wins"],
  ["People %", "people"],
  ["Players", "reached"],
  ["Leave %", "churn"],
  ["Difficulty", "difficulty"],
  ["Band", "band"],
  ["Traps", "traps"],
  ["Findings", "findings"],
];
const shownColumns = ALL_COLUMNS.filter(([, key]) => data.levels.some((level) => level[key] !== null)).map(
  ([heading, key]) => {
    const isNumber = data.levels.some((level) => typeof level[key] === "number");
    return { heading, key, look: { class: isNumber ? "number" : undefined } };
  },
);
const collator = new Intl.Collator("en", { numeric: true });
const filters = find("#filters", HTMLFormElement);
/** @type {?string} */
let shownFilters = null;

/** Any part of an ID will do, and the start of any other word. @param {Level} level @param {string} word */
function hasWord(level, word) {
  if (VERDICTS.includes(word)) return level.verdict === word || level.id.toLowerCase() === word;
  const terms = [level.tag, level.band, level.verdict, ...findingsOf(level).map((finding) => finding.code)];
  return level.id.toLowerCase().includes(word) || terms.some((term) => `-${term ?? ""}`.includes(`-${word}`));
}

/** @param {string} filter @param {string | number} value */
const passes = (filter, value) => !address.has(filter) || address.get(filter) === String(value);

function matchingLevels() {
  const words = (address.get("search") ?? "").toLowerCase().split(/\s+/);
  return data.levels.filter((level) => {
    const isChosen =
      passes("only-pack", level.pack) && passes("chapter", level.chapter) && passes("verdict", level.verdict);
    return isChosen && (!address.has("findings") || level.findings > 0) && words.every((word) => hasWord(level, word));
  });
}

/** The address has them as in `-difficulty,chapter`. @returns {Ordering[]} */
function orderings() {
  return (address.get("order") ?? "").split(",").flatMap((name) => {
    const column = shownColumns.find(({ key }) => key === name.replace(/^-/, ""));
    return column ? [{ key: column.key, sign: name.startsWith("-") ? -1 : 1 }] : [];
  });
}

/** @param {keyof Level} key */
function orderBy(key) {
  const earlier = orderings();
  const first = { key, sign: earlier[0]?.key === key ? -earlier[0].sign : 1 };
  const all = [first, ...earlier.filter((other) => other.key !== key)].slice(0, MOST_ORDERINGS);
  amend({ order: all.map(({ key, sign }) => (sign < 0 ? `-${key}` : key)).join(","), page: null });
  showTable();
}

/** Empty cells come last either way. @param {Ordering} ordering @param {Level} a @param {Level} b */
function compare({ key, sign }, a, b) {
  const [first, second] = [a[key], b[key]];
  if (first === null || second === null) return Number(first === null) - Number(second === null);
  if (key === "tag" || key === "band") return sign * (TAGS.indexOf(String(first)) - TAGS.indexOf(String(second)));
  return sign * (typeof first === "number" ? first - Number(second) : collator.compare(String(first), String(second)));
}

/** @param {Level} level @param {keyof Level} key */
function cellContent(level, key) {
  if (key === "id") return levelLink(level);
  if (key === "verdict" && level.verdict !== "solvable") return make("b", { class: "error" }, level.verdict);
  if (key === "moves" && level.moves !== null && !level.optimal) return `≤ ${level.moves}`;
  if (key === "wins" && level.wins === 0.1) return "≤ 0.1";
  if (key === "traps" && level.hasMoreTraps) return `≥ ${level.traps}`;
  if (key === "difficulty") return level.difficulty?.toFixed(1) ?? "";
  if (key === "findings" && level.findings === 0) return "";
  return String(level[key] ?? "");
}

/** The address's choice is on offer even if no level has it. @param {string} selector @param {(string | number)[]} values */
function offerChoices(selector, values) {
  const select = find(selector, HTMLSelectElement);
  const chosen = address.get(select.name) ?? "";
  const choices = [...new Set(["", ...values.map(String), chosen])];
  if (choices.join() !== [...select.options].map((option) => option.value).join()) {
    fill(select, ...choices.map((value) => make("option", { value }, value || "all")));
  }
  select.value = chosen;
}

function showFilters() {
  const inPack = data.levels.filter((level) => passes("only-pack", level.pack));
  offerChoices(
    "#pack",
    data.levels.map((level) => level.pack),
  );
  offerChoices(
    "#chapter",
    inPack.map((level) => level.chapter).sort((a, b) => a - b),
  );
  offerChoices(
    "#only-verdict",
    VERDICTS.filter((verdict) => data.levels.some((level) => level.verdict === verdict)),
  );
  find("#search", HTMLInputElement).value = address.get("search") ?? "";
  find("#only-findings", HTMLInputElement).checked = address.has("findings");
}

/** @param {Ordering[]} order */
function showHeadings(order) {
  document.querySelectorAll("#levels th").forEach((cell, index) => {
    const rank = order.findIndex(({ key }) => key === shownColumns[index].key);
    const isRising = order[rank]?.sign > 0;
    if (rank === 0) cell.setAttribute("aria-sort", isRising ? "ascending" : "descending");
    else cell.removeAttribute("aria-sort");
    const sign = rank < 0 ? "" : ` ${isRising ? "▲" : "▼"}${order.length > 1 ? rank + 1 : ""}`;
    cell.querySelector("small")?.replaceChildren(sign);
  });
}

/** A table that is drawn again loses the focus of the link that opened a level, so that waits for a change. */
export function followFilters() {
  if (shownFilters !== addressWithoutLevel()) showTable();
}

function showTable() {
  shownFilters = addressWithoutLevel();
  const order = orderings();
  const levels = matchingLevels();
  for (const ordering of order.toReversed()) levels.sort((a, b) => compare(ordering, a, b));
  const page = Math.max(1, Math.min(Math.trunc(Number(address.get("page"))) || 1, Math.ceil(levels.length / PAGE)));
  const first = (page - 1) * PAGE;
  const shown = levels.slice(first, first + PAGE);
  showFilters();
  showHeadings(order);
  const rowOf = (/** @type {Level} */ level) =>
    shownColumns.map(({ key, look }) => make("td", look, cellContent(level, key)));
  fill(part("#levels tbody"), ...shown.map((level) => make("tr", {}, ...rowOf(level))));

  const omitted = ` Of the ${data.total} levels, only some with findings are listed; levels.csv has them all.`;
  const range =
    levels.length > 0 ? `${first + 1} to ${first + shown.length} of ${levels.length}.` : "No level matches.";
  fill(part("#count"), range, data.levels.length < data.total && omitted);
  offerPage("#previous-page", page - 1, page > 1);
  offerPage("#next-page", page + 1, first + PAGE < levels.length);
}

/** @param {string} selector @param {number} page @param {boolean} exists */
function offerPage(selector, page, exists) {
  const turner = find(selector, HTMLButtonElement);
  turner.disabled = !exists;
  turner.onclick = () => {
    amend({ page: page > 1 ? page : null });
    showTable();
    part("#levels-title").scrollIntoView();
  };
}

/** @param {FormData} values */
function filterBy(values) {
  const names = [...filters.querySelectorAll("[name]")].map((field) => field.getAttribute("name") ?? "");
  amend({ ...Object.fromEntries(names.map((name) => [name, String(values.get(name) ?? "")])), page: null });
  showTable();
}

export function setUpTable() {
  const headings = shownColumns.map(({ heading, key, look }) => {
    return make(
      "th",
      { scope: "col", ...look },
      button(heading, () => orderBy(key)),
      make("small", { "aria-hidden": "true" }),
    );
  });
  fill(part("#levels thead tr"), ...headings);
  filters.addEventListener("input", () => filterBy(new FormData(filters)));
  filters.addEventListener("submit", (event) => event.preventDefault());
  part("#clear").addEventListener("click", () => {
    amend({ order: null });
    filterBy(new FormData());
  });
}
