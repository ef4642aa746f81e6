// Finds the legal move that a pointer means.

/** @import {Area} from "../../report/web/recording.js" */
/** @import {Offer} from "./api.js" */
/** @import {Spot} from "./cursor.js" */

/** @param {Offer} offer @param {number} panel */
export const startsIn = (offer, panel) => offer.areas[0]?.panel === panel;

/** An area that is a whole panel takes its label too. @param {Area} area @param {Spot} spot */
function holds({ panel, top, left, rows, columns }, spot) {
  const isInRows = spot.row >= top && (rows > 1 || spot.row === top);
  return panel === spot.panel && isInRows && spot.column >= left && spot.column < left + columns;
}

/** The area that a move is held by: the one nearest its middle. So each move has a cell of its own. @param {Area[]} areas */
function grip(areas) {
  /** @param {(area: Area) => number} of */
  const middle = (of) => (Math.min(...areas.map(of)) + Math.max(...areas.map(of))) / 2;
  const [top, left] = [middle((area) => area.top), middle((area) => area.left)];
  const distance = (/** @type {Area} */ area) => Math.hypot(area.top - top, area.left - left);
  return areas.reduce((best, area) => (distance(area) < distance(best) ? area : best));
}

/**
 * The index of the move from `source` that covers the spot, or -1.
 * @param {Offer[]} legal
 * @param {?number} source
 * @param {Spot} spot
 */
export function offerAt(legal, source, spot) {
  let [found, least] = [-1, Infinity];
  legal.forEach((offer, index) => {
    const targets = offer.areas.slice(1);
    if (source === null || !startsIn(offer, source) || !targets.some((area) => holds(area, spot))) return;
    const { top, left } = grip(targets);
    const distance = Math.hypot(top - spot.row, left - spot.column);
    if (distance < least) [found, least] = [index, distance];
  });
  return found;
}
