// Finds the legal move that a pointer means.

/** @import {Area} from "../../report/web/recording.js" */
/** @import {Offer} from "./api.js" */
/** @import {Spot} from "./cursor.js" */

/** @param {Area | undefined} area @param {Spot} spot */
export function holds(area, { panel, row, column }) {
  if (area?.panel !== panel) return false;
  return row >= area.top && row < area.top + area.rows && column >= area.left && column < area.left + area.columns;
}

/** The moves that start at a spot, in a list for each way of making them. @param {Offer[]} legal @param {?Spot} source */
export function waysFrom(legal, source) {
  const offers = legal.filter((offer) => source && holds(offer.areas[0], source));
  return [...new Set(offers.map(({ way }) => way))].map((way) => offers.filter((offer) => offer.way === way));
}

/** The area that a move is held by: the one nearest its middle. So each move has a cell of its own. @param {Area[]} areas */
function grip(areas) {
  /** @param {(area: Area) => number} of */
  const middle = (of) => (Math.min(...areas.map(of)) + Math.max(...areas.map(of))) / 2;
  const [top, left] = [middle((area) => area.top), middle((area) => area.left)];
  const distance = (/** @type {Area} */ area) => Math.hypot(area.top - top, area.left - left);
  return areas.reduce((best, area) => (distance(area) < distance(best) ? area : best));
}

/** The one of these moves that goes to the spot, if any does. @param {Offer[]} offers @param {Spot} spot */
export function offerAt(offers, spot) {
  const distance = (/** @type {Offer} */ offer) => {
    const { top, left } = grip(offer.areas.slice(1));
    return Math.hypot(top - spot.row, left - spot.column);
  };
  const covering = offers.filter((offer) => offer.areas.slice(1).some((area) => holds(area, spot)));
  return covering.sort((a, b) => distance(a) - distance(b)).at(0);
}
