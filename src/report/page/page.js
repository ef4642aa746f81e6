// Puts the report's page together.

import { keepFocus } from "../web/focus.js";
import { enablePointing } from "../web/pointing.js";
import { followAddress, openLevel } from "./address.js";
import { showArms } from "./arms.js";
import { data } from "./data.js";
import { showFindings } from "./findings.js";
import { setUpLevel, showLevel } from "./level.js";
import { followFilters, setUpTable } from "./table.js";

/** @import {Level} from "./data.js" */

/** @param {Level} level */
function titleOf(level) {
  const facts = [
    level.verdict !== "solvable" && level.verdict,
    level.difficulty !== null && `difficulty ${level.difficulty.toFixed(1)}`,
    level.moves !== null && `${level.moves} moves`,
    level.people !== null && `people win ${level.people}%`,
    level.churn !== null && `${level.churn}% of its ${level.reached} players leave`,
  ];
  return `${level.id}: ${facts.filter(Boolean).join(", ")}`;
}

/** @param {HTMLElement} figure */
function setUpChart(figure) {
  const shows = /** @type {"plotted" | "people" | "reached"} */ (figure.dataset.shows);
  const pack = figure.closest("section")?.dataset.pack;
  const isDrawn = (/** @type {Level} */ level) =>
    shows === "plotted" ? level.plotted !== null || level.verdict !== "solvable" : level.people !== null;
  const levels = data.levels.filter((level) => level.pack === pack && isDrawn(level));
  // The funnel is in percent of the most that any level has.
  const unit = shows === "reached" ? Math.max(...levels.map((level) => level.reached ?? 0)) / 100 : 1;
  enablePointing(
    figure,
    levels.map((level) => ({
      place: level.place,
      value: level[shows] === null ? null : level[shows] / unit,
      title: titleOf(level),
      open: () => openLevel(level),
    })),
  );
}

keepFocus();
showFindings();
showArms();
setUpTable();
setUpLevel();
document.querySelectorAll("figure").forEach(setUpChart);
followAddress(() => {
  followFilters();
  showLevel();
});
