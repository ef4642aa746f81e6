// The audit, as data.rs and row.rs have written it.

import { part } from "../web/dom.js";

/** @import {Recording} from "../web/recording.js" */
/**
 * @typedef {{pack: string, place: number, id: string, chapter: number, index: number, tag: ?string, verdict: string,
 *   moves: ?number, optimal: boolean, helpers: ?number, slack: ?number, wins: ?number, people: ?number,
 *   difficulty: ?number, plotted: ?number, band: ?string, traps: ?number, findings: number, file: string,
 *   remarks: string[], plays: Recording[]}} Level
 */
/**
 * @typedef {{severity: string, code: string, pack: string, id: ?string, message: string, where: string,
 *   row: ?number, rank: ?number}} Finding
 */

/** @type {{total: number, totalFindings: number, findings: Finding[], levels: Level[], texts: string[]}} */
export const data = JSON.parse(part("#data").textContent ?? "");

/** @type {Map<Level, Finding[]>} */
const findingsByLevel = new Map(data.levels.map((level) => [level, []]));
for (const finding of data.findings) {
  if (finding.row !== null) findingsByLevel.get(data.levels[finding.row])?.push(finding);
}

/** @param {Level} level */
export const findingsOf = (level) => findingsByLevel.get(level) ?? [];

/** More than one only in a pack that repeats an ID. @param {?string} pack Or any. @param {string} id */
export const levelsNamed = (pack, id) =>
  data.levels.filter((level) => level.id === id && level.pack === (pack ?? level.pack));
