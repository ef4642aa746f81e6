// Remembers which entry of each list of the level was which in its file. Only the page can tell two that are alike.

import { isSame } from "./values.js";

/** @import {Level, Opened, Work} from "./api.js" */

/** @param {Level} level @returns {[string, unknown[]][]} */
const listsIn = (level) => Object.entries(level).filter(([, value]) => Array.isArray(value));

/** What is known of the work's lists, by their JSON pointers. It holds only for the file as it was. @param {Work} work @param {Opened} opened */
export function lineageOf(work, opened) {
  if (work.lineage?.stamp === opened.stamp) return work.lineage.lists;
  if (!isSame(work.native, opened.native)) return {};
  return Object.fromEntries(listsIn(work.native).map(([key, list]) => [`/${key}`, [...list.keys()]]));
}

/** Changes the work, and returns its lineage afterward. @param {Work} work @param {Opened} opened @param {(work: Work) => void} alter */
export function traced(work, opened, alter) {
  const known = lineageOf(work, opened);
  const before = listsIn(work.native).map(([key, list]) => ({ key, list, entries: [...list] }));
  alter(work);
  /** @type {Record<string, (?number)[]>} */
  const lists = {};
  // Of a list that was replaced, as by typing, nothing is known.
  for (const { key, list, entries } of before.filter((it) => work.native[it.key] === it.list)) {
    /** @param {unknown} entry @param {number} index */
    const source = (entry, index) => {
      if (typeof entry === "object" && entries.includes(entry)) return entries.indexOf(entry);
      const isReplaced = typeof entries[index] !== "object" || !list.includes(entries[index]);
      return list.length === entries.length && isReplaced ? index : -1;
    };
    lists[`/${key}`] = list.map((entry, index) => known[`/${key}`]?.[source(entry, index)] ?? null);
  }
  return { stamp: opened.stamp, lists };
}
