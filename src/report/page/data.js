// The audit, as data.rs has written it.

import { part } from "../web/dom.js";

/** @import {Complaint, Lead} from "../web/lead.js" */
/** @import {Recording} from "../web/recording.js" */
/**
 * @typedef {{pack: string, place: number, id: string, chapter: number, index: number, tag: ?string, verdict: string,
 *   moves: ?number, optimal: boolean, helpers: ?number, slack: ?number, wins: ?number, people: ?number,
 *   difficulty: ?number, plotted: ?number, band: ?string, traps: ?number, findings: number, file: string,
 *   hasMoreTraps: boolean, reached: ?number, churn: ?number, lead: Lead, headline: string, remarks: string[],
 *   plays: Recording[]}} Level
 */
/**
 * @typedef {Complaint & {pack: string, id: ?string, where: string, row: ?number, rank: ?number,
 *   priority: ?number}} Finding
 */
/**
 * @typedef {{row: number, variant: string, attempts: number, win_rate: number, churn: ?number, compared_with: ?string,
 *   difference: ?number, difference_low: ?number, difference_high: ?number, differs: ?boolean}} Arm
 *   With the columns of variants.csv.
 */

/** @type {{total: number, totalFindings: number, findings: Finding[], arms: Arm[], levels: Level[], texts: string[]}} */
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
