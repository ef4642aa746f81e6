// Puts the report's page together.

import { enablePointing } from "../web/pointing.js";
import { followAddress, openLevel } from "./address.js";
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
  ];
  return `${level.id}: ${facts.filter(Boolean).join(", ")}`;
}

/** @param {HTMLElement} figure */
function setUpChart(figure) {
  const shows = figure.dataset.shows === "people" ? "people" : "plotted";
  const pack = figure.closest("section")?.dataset.pack;
  const isDrawn = (/** @type {Level} */ level) =>
    level[shows] !== null || (shows === "plotted" && level.verdict !== "solvable");
  const levels = data.levels.filter((level) => level.pack === pack && isDrawn(level));
  enablePointing(
    figure,
    levels.map((level) => ({
      place: level.place,
      value: level[shows],
      title: titleOf(level),
      open: () => openLevel(level),
    })),
  );
}

showFindings();
setUpTable();
setUpLevel();
document.querySelectorAll("figure").forEach(setUpChart);
followAddress(() => {
  followFilters();
  showLevel();
});
