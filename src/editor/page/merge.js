// Compares and merges versions of a level: entry by entry, cell by cell and rule by rule.

import { isObject, isSame } from "./values.js";

/** @import {Opened, Work} from "./api.js" */
/** @typedef {(string | number)[]} Path From the name of a field. */
/** @typedef {(path: Path, base: any, mine: any, theirs: any) => unknown} Pick */

/** A field is split into its entries, and those no further, unless they are rows of letters. */
const DEEPEST = 1;

/** @param {any[]} versions Entries are told apart by their places, so none may have been taken out. */
const areAlignedLists = (versions) =>
  versions.every((list) => Array.isArray(list) && list.length >= versions[0].length);

/** @param {any[]} versions */
const areAlignedRows = (versions) =>
  versions.every((row) => typeof row === "string" && row.length === versions[0].length);

/** A grid that has changed its size may have moved all that is on it. @param {any[][]} versions */
const isResized = (versions) =>
  typeof versions[0][0] === "string" &&
  versions.some((rows) => rows.length !== versions[0].length || !areAlignedRows([versions[0][0], rows[0]]));

/** Asks `pick` for each smallest part in which the three differ. @param {Path} path @param {any[]} versions @param {Pick} pick @returns {any} */
function weave(path, versions, pick) {
  if (versions.every((version) => isSame(version, versions[0]))) return versions[0];
  const part = (/** @type {string | number} */ key) =>
    weave(
      [...path, key],
      versions.map((version) => version[key]),
      pick,
    );
  const indexes = () => [...Array(Math.max(...versions.map(({ length }) => length))).keys()];
  if (path.length === DEEPEST && areAlignedLists(versions) && !isResized(versions))
    return indexes()
      .map(part)
      .filter((entry) => entry !== undefined);
  if (typeof path[1] === "number" && path.length === 2 && areAlignedRows(versions)) return indexes().map(part).join("");
  if (path.length <= DEEPEST && versions.every(isObject)) {
    const keys = new Set([1, 2, 0].flatMap((version) => Object.keys(versions[version])));
    return Object.fromEntries([...keys].map((key) => [key, part(key)]).filter(([, value]) => value !== undefined));
  }
  return pick(path, versions[0], versions[1], versions[2]);
}

/** @param {Opened} opened */
const cellFields = ({ fields }) => fields.filter(({ scope }) => scope === "cell").map(({ name }) => name);

/** All of it in one object, with what is on cells under "row,column". @param {Work} work @param {Opened} opened */
function spread({ native, steps, tag }, opened) {
  /** @type {Record<string, any>} */
  const all = { ...native, witness: steps, difficulty: tag };
  for (const name of cellFields(opened)) {
    const entries = all[name] ?? [];
    if (Array.isArray(entries)) all[name] = Object.fromEntries(entries.map((it) => [`${it?.row},${it?.col}`, it]));
  }
  return all;
}

/** @param {Record<string, any>} all @param {Work} model @param {Opened} opened @returns {Work} */
function gathered({ witness, difficulty, ...native }, model, opened) {
  for (const name of cellFields(opened).filter((name) => isObject(native[name]))) {
    native[name] = Object.values(native[name]);
    if (native[name].length === 0 && model.native[name]?.length !== 0) delete native[name];
  }
  return { id: model.id, carried: model.carried, native, steps: witness, tag: difficulty };
}

/** The parts in which two versions differ. @param {Work} one @param {Work} other @param {Opened} opened */
export function differences(one, other, opened) {
  /** @type {Path[]} */
  const paths = [];
  weave(
    [],
    [one, one, other].map((work) => spread(work, opened)),
    (path) => void paths.push(path),
  );
  return paths;
}

/**
 * With the changes that each side has made to `base`. `clashes` are the parts that both have changed.
 * @param {Work} base @param {Work} mine @param {Work} theirs @param {"mine" | "theirs"} winner @param {Opened} opened
 */
export function merged(base, mine, theirs, winner, opened) {
  /** @type {Path[]} */
  const clashes = [];
  const all = weave(
    [],
    [base, mine, theirs].map((work) => spread(work, opened)),
    (path, old, own, other) => {
      if (isSame(old, own) || isSame(own, other)) return other;
      if (isSame(old, other)) return own;
      clashes.push(path);
      return winner === "mine" ? own : other;
    },
  );
  const work = gathered(all, theirs, opened);
  // A version that it equals is taken as it is written.
  const same = [theirs, mine].find((it) => differences(it, work, opened).length === 0);
  return { work: same ?? work, clashes };
}

/** "row 1, column 3; Move limit". @param {Path[]} paths @param {Opened} opened @param {(index: number) => string} [entryName] Of the first field's entries. */
export function inWords(paths, { fields }, entryName) {
  const MOST_NAMED = 5;
  /** @param {Path} path */
  const name = ([key, index, column]) => {
    const field = fields.find((it) => it.name === key);
    const label = field?.label ?? { witness: "the stored solution", difficulty: "the tag" }[key] ?? `the ${key}`;
    if (field?.scope === "cell" && index !== undefined) return `row ${String(index).replace(",", ", column ")}`;
    if (field !== fields[0] || typeof index !== "number") return label;
    return column === undefined ? (entryName?.(index) ?? label) : `row ${index}, column ${column}`;
  };
  const names = [...new Set(paths.map(name))];
  if (names.length > MOST_NAMED) names.splice(MOST_NAMED - 1, Infinity, `${names.length - MOST_NAMED + 1} more`);
  return names.join("; ");
}
