// Asks for the verdict after each change, and shows it. Until it comes, the last one is faded and out of reach.

import { count, fill, make, part, prose } from "../../report/web/dom.js";
import { Playback } from "../../report/web/playback.js";
import { unpack } from "../../report/web/recording.js";
import { Newest } from "./api.js";
import { showLayout } from "./build.js";
import { current, events } from "./current.js";
import { showCurve } from "./curve.js";
import { tellHand } from "./hand.js";
import { offerMends } from "./mends.js";
import { showPreview } from "./saving.js";

/** @import {Verdict} from "./api.js" */

export const playback = new Playback();
const newest = new Newest();
const progress = make("span", { id: "progress", class: "quiet" });

/** @param {Verdict} told Its class and its words. */
function lead({ verdict, moves, isOptimal, isFinal, helperEffect, deal, findings }) {
  const isMeant = findings.some(({ code, severity }) => code === verdict && severity === "note");
  if (verdict === "solvable" && (moves === null || deal !== null)) return ["good", "Solvable"];
  if (verdict === "solvable") return ["good", `Solvable in ${isOptimal ? "" : "at most "}${count(moves ?? 0, "move")}`];
  if (verdict === "needs-helpers")
    return [isMeant ? "warning" : "error", `Needs helpers: ${helperEffect?.replace("needs ", "")}`];
  if (verdict === "unknown") return ["warning", isFinal ? "Unknown" : "No win yet"];
  return ["error", verdict === "invalid" ? "Invalid" : "Unsolvable"];
}

/** @param {Verdict} told */
function showVerdict(told) {
  const [kind, words] = lead(told);
  const { difficulty, band, helperName, findings, remarks, isFinal } = told;
  const helperRemark = remarks.find((remark) => remark.toLowerCase().startsWith(`${helperName}:`));
  progress.textContent = "Still searching";
  fill(
    part("#verdict"),
    make("b", { class: kind }, words),
    difficulty !== null && make("span", { id: "difficulty" }, `difficulty ${difficulty.toFixed(0)} (${band})`),
    !isFinal && make("progress", { "aria-label": "Still searching" }),
    !isFinal && progress,
  );
  /** @param {Verdict["findings"][number]} finding */
  const item = ({ severity, code, message }) =>
    make("li", {}, make("b", { class: severity }, `${code}: `), ...prose(message));
  fill(
    part("#details"),
    told.plays.some((play) => play.isWon) && make("p", {}, told.headline),
    helperRemark && make("p", { id: "helpers" }, helperRemark),
    make("ul", { class: "findings" }, ...findings.map(item)),
  );
  const others = remarks.filter((remark) => remark !== helperRemark);
  fill(
    part("#remarks"),
    others.length > 0 && make("h2", {}, "How it plays"),
    ...others.map((remark) => make("p", {}, ...prose(remark))),
  );
  playback.show(told.plays.map((recording) => unpack(recording, told.texts)));
  part("#no-solution").hidden = told.plays.some((play) => play.isWon);
  markFresh("#details", "#remarks", "#solution");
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
  fill(part("#verdict"), make("b", { class: "note" }, "Checking…"), progress);
  newest.call(
    "check",
    { draft: current.sent, width: part("#curve").clientWidth },
    {
      layout: showLayout,
      verdict: showVerdict,
      progress: (nodes) => (progress.textContent = `Still searching: ${count(nodes, "position")}`),
      curve(curve) {
        showCurve(curve);
        markFresh("#curve");
      },
      saving(preview) {
        showPreview(preview);
        markFresh("#saving");
      },
      error(message) {
        fill(part("#verdict"), make("b", { class: "error" }, "No verdict"));
        fill(part("#details"), make("p", { class: "error" }, ...prose(message)));
        markFresh("#details");
      },
    },
  );
}

export function setUpVerdict() {
  part("#solution").append(make("p", { id: "no-solution" }, "There is no win to show."), playback.element);
  events.addEventListener("change", check);
}
