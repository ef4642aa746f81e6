// The level on its chapter's curve.

import { fill, make, part } from "../../report/web/dom.js";
import { enablePointing } from "../../report/web/pointing.js";
import { current } from "./current.js";
import { storedKey } from "./drafts.js";

/** @import {Curve} from "./api.js" */

/** @param {?Curve} curve */
export function showCurve(curve) {
  const origin = current?.draft.origin;
  if (!curve || !origin || origin.kind === "pasted") return fill(part("#curve"));
  const chart = new DOMParser().parseFromString(curve.svg, "image/svg+xml").documentElement;
  const figure = make("figure", { class: "chart" }, document.importNode(chart, true));
  fill(part("#curve"), figure, make("p", { id: "standing" }, curve.standing));
  const points = curve.points.map(({ id, file, repeat, difficulty, verdict }, place) => ({
    place,
    value: difficulty,
    title: `${id ?? "This level"}: ${difficulty?.toFixed(0) ?? verdict}`,
    open() {
      if (id !== null && file !== null) location.hash = storedKey(origin.pack ?? "", file, id, repeat);
    },
  }));
  enablePointing(figure, points);
}
