// Asks for the verdict after each change, and shows it. Until it comes, the last one is faded and out of reach.

import { count, fill, make, part, prose } from "../../report/web/dom.js";
import { badge, explanation } from "../../report/web/lead.js";
import { Playback } from "../../report/web/playback.js";
import { unpack } from "../../report/web/recording.js";
import { Newest } from "./api.js";
import { showLayout } from "./build.js";
import { current, events } from "./current.js";
import { showCurve } from "./curve.js";
import { tellHand } from "./hand.js";
import { offerMends } from "./mends.js";
import { patch } from "./patch.js";
import { showPreview } from "./saving.js";
import { refusals } from "./typing.js";

/** @import {Verdict} from "./api.js" */

export const playback = new Playback();
const newest = new Newest();
const progress = part("#progress");

/** The latest, if it is about the level as it is now. @type {?Verdict} */
let verdict = null;

/** It isn't green while something that was typed is left out of it. */
function showLead() {
  if (!verdict) return;
  const { lead, findings, difficulty, band, isFinal, isCounting } = verdict;
  const unused = refusals().map(([, { label }]) => `"${label}"`);
  const tone = unused.length > 0 && lead.tone === "good" ? "warning" : lead.tone;
  patch(
    part("#lead"),
    badge({ ...lead, tone }, findings),
    unused.length > 0 && make("span", { class: "warning" }, `without what you typed for ${unused.join(" and ")}`),
    difficulty !== null &&
      make("span", { id: "difficulty", class: `band ${band}` }, `difficulty ${difficulty.toFixed(0)} (${band})`),
  );
  progress.textContent = isFinal ? (isCounting ? "Still counting traps" : "") : "Still searching";
}

/** The worst first. Notes are left to the details. @param {Verdict} told */
function showReasons({ lead, findings }) {
  const serious = ["error", "warning"].flatMap((severity) => findings.filter((it) => it.severity === severity));
  const reasons = serious.map((finding) => make("li", {}, ...explanation(finding)));
  const advice = lead.tone === "good" ? "Try it in Play, or watch its Solution." : "";
  fill(
    part("#details"),
    make(
      "ul",
      { class: "findings" },
      ...(reasons.length > 0
        ? reasons
        : [make("li", {}, ...explanation({ severity: "", code: "", facts: lead.reason, advice }))]),
    ),
  );
}

/** @param {Verdict} told */
function showRemarks({ remarks, findings, helperName, headline }) {
  const isOnHelpers = (/** @type {string} */ remark) => remark.toLowerCase().startsWith(`${helperName}:`);
  fill(
    part("#remarks"),
    remarks.length > 0 && make("h2", {}, "How it plays"),
    ...remarks.map((remark) => make("p", { id: isOnHelpers(remark) && "helpers" }, ...prose(remark))),
  );
  /** @param {Verdict["findings"][number]} finding */
  const item = (finding) =>
    make(
      "p",
      {},
      make("b", { class: finding.severity }, `${finding.severity} ${finding.code}: `),
      ...explanation(finding),
    );
  fill(part("#technical"), make("p", {}, headline), ...findings.map(item));
}

/** @param {Verdict} told */
function showVerdict(told) {
  const plays = told.plays.map((recording) => unpack(recording, told.texts));
  if (verdict) playback.refresh(plays);
  else playback.show(plays);
  verdict = told;
  showLead();
  showReasons(told);
  showRemarks(told);
  part("#no-solution").hidden = told.plays.some((play) => play.isWon);
  markFresh("#details", "#remarks", "#technical", "#solution");
  tellHand(told);
  offerMends(told);
}

/** @param {...string} selectors */
function markFresh(...selectors) {
  for (const selector of selectors) part(selector).inert = false;
}

function check() {
  newest.stop();
  if (!current) return;
  for (const answer of document.querySelectorAll(".answer")) if (answer instanceof HTMLElement) answer.inert = true;
  progress.textContent = "";
  verdict = null;
  fill(part("#lead"), make("b", { class: "badge note" }, "Checking…"));
  newest.call(
    "check",
    { draft: current.sent, width: part("#curve").clientWidth },
    {
      layout: showLayout,
      verdict: showVerdict,
      progress(nodes) {
        if (!verdict?.isFinal) progress.textContent = `Still searching: ${count(nodes, "position")}`;
      },
      curve(curve) {
        showCurve(curve);
        markFresh("#curve");
      },
      saving(preview) {
        showPreview(preview);
        markFresh("#saving");
      },
      error(message) {
        verdict = null;
        fill(part("#lead"), make("b", { class: "badge error" }, "No verdict"));
        fill(part("#details"), make("p", { class: "error" }, ...prose(message)));
        markFresh("#details");
      },
    },
  );
}

export function setUpVerdict() {
  part("#solution").append(make("p", { id: "no-solution" }, "There is no win to show."), playback.element);
  events.addEventListener("change", check);
  events.addEventListener("status", showLead);
}
