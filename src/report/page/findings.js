// The list of findings.

import { fill, make, part, prose } from "../web/dom.js";
import { levelLink } from "./address.js";
import { data } from "./data.js";

/** @import {Finding, Level} from "./data.js" */

const FIRST_SHOWN = 12;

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
    finding.rank !== null && make("b", {}, `#${finding.rank} worst paced `),
    make("b", { class: finding.severity }, `${finding.severity} ${finding.code} `),
    ...(subject && !isInLevel ? [subject, ": "] : []),
    ...prose(finding.message),
    ...(level && moment && isInLevel ? [" ", levelLink(level, "Show that move", moment)] : []),
    make("span", { class: "quiet" }, ` ${finding.where}`),
  );
}

/** @param {Finding} finding */
const urgency = (finding) => (finding.severity === "error" ? 0 : (finding.rank ?? Number.MAX_SAFE_INTEGER));
const mostUrgentFirst = data.findings.toSorted((a, b) => urgency(a) - urgency(b));

export function showFindings(wanted = FIRST_SHOWN) {
  const shown = mostUrgentFirst.slice(0, wanted);
  part("#findings").replaceChildren();
  for (const finding of shown) part("#findings").append(findingItem(finding, false));
  part("#more-findings").hidden = shown.length === mostUrgentFirst.length;
  part("#more-findings").onclick = () => showFindings(wanted * 5);
  const rest =
    shown.length < data.totalFindings && `${shown.length} of ${data.totalFindings}; findings.csv has them all.`;
  fill(part("#findings-count"), shown.length === 0 ? "None." : rest);
}
