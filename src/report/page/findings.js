// The list of findings.

import { fill, make, part } from "../web/dom.js";
import { explanation } from "../web/lead.js";
import { levelLink } from "./address.js";
import { data } from "./data.js";

/** @import {Finding, Level} from "./data.js" */

const FIRST_SHOWN = 5;

/** Where in its level's playback a finding is, if it is about the witness. @param {Finding} finding @param {Level} level */
function momentOf(finding, level) {
  const fault = level.plays.find((play) => play.key === "witness")?.fault;
  return fault && finding.code.startsWith("witness-") ? { play: "witness", move: fault.frame } : undefined;
}

/** @param {Finding} finding @param {boolean} isInLevel */
export function findingItem(finding, isInLevel) {
  const level = finding.row === null ? null : data.levels[finding.row];
  const moment = level ? momentOf(finding, level) : undefined;
  const subject = level ? levelLink(level, level.id, moment) : finding.id;
  return make(
    "li",
    {},
    !isInLevel && finding.rank !== null && make("span", { class: "quiet" }, `#${finding.rank} worst paced `),
    ...(subject && !isInLevel ? [make("b", {}, subject), " "] : []),
    make("span", { class: `kind ${finding.severity}` }, `${finding.severity} ${finding.code}`),
    " ",
    ...explanation(finding),
    level && moment && isInLevel && levelLink(level, "Show that move", moment),
    !level && make("span", { class: "quiet" }, finding.where),
  );
}

/** @param {Finding} finding */
const urgency = (finding) => finding.priority ?? FIRST_SHOWN;
const mostUrgentFirst = data.findings.toSorted((a, b) => urgency(a) - urgency(b));

export function showFindings(wanted = FIRST_SHOWN) {
  const list = part("#findings");
  const added = mostUrgentFirst.slice(list.children.length, wanted).map((finding) => findingItem(finding, false));
  for (const item of added) list.append(item);
  if (wanted > FIRST_SHOWN) {
    added[0].tabIndex = -1;
    added[0].focus();
  }
  const shown = list.children.length;
  part("#to-do").hidden = shown === 0;
  part("#more-findings").hidden = shown === mostUrgentFirst.length;
  part("#more-findings").onclick = () => showFindings(wanted * 5);
  fill(
    part("#findings-count"),
    shown < data.totalFindings && `${shown} of ${data.totalFindings}; findings.csv has them all.`,
  );
}
