// Lets a pointer or the keys pick a level in one of plot.svg's charts.

import { make, shape } from "./dom.js";

/**
 * @typedef {object} Point
 * @property {number} place From 0, along the chart.
 * @property {?number} value One that has none is a cross on the floor.
 * @property {string} title
 * @property {() => void} open
 */

/** In the chart's pixels: how near a diamond takes the pointer, and how far off any point does. */
const DIAMOND_REACH = 9;
const REACH = 60;

/** @param {SVGSVGElement} chart @param {Point[]} points */
function locate(chart, points) {
  const [left, right, top, floor, low, high, places] = ["left", "right", "top", "floor", "low", "high", "places"].map(
    (name) => Number(chart.dataset[name]),
  );
  const diamonds = new Set(
    [...chart.querySelectorAll("path[data-place]")].map((mark) => Number(mark.getAttribute("data-place"))),
  );
  return points.map((point) => ({
    ...point,
    x: left + ((point.place + 0.5) / places) * (right - left),
    y: point.value === null ? floor - 6 : floor - ((point.value - low) / (high - low)) * (floor - top),
    isDiamond: diamonds.has(point.place),
  }));
}

/** @typedef {ReturnType<typeof locate>[number]} Located */

/** A label's level, or else a diamond under the pointer, or else the nearest. @param {SVGSVGElement} chart @param {Located[]} points @param {MouseEvent} event */
function pointedAt(chart, points, event) {
  const label = event.target instanceof SVGTextElement ? event.target.dataset.place : undefined;
  if (label !== undefined) return points.find((point) => point.place === Number(label));
  const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(chart.getScreenCTM()?.inverse());
  /** @param {Located[]} among @param {number} reach */
  function nearest(among, reach) {
    let found;
    for (const point of among) {
      const distance = Math.hypot(point.x - pointer.x, point.y - pointer.y);
      if (distance < reach) [found, reach] = [point, distance];
    }
    return found;
  }
  return (
    nearest(
      points.filter((point) => point.isDiamond),
      DIAMOND_REACH,
    ) ?? nearest(points, REACH)
  );
}

/** @param {HTMLElement} figure It holds the chart. @param {Point[]} given In the order of their places. */
export function enablePointing(figure, given) {
  const chart = figure.querySelector("svg");
  if (!chart) return;
  const points = locate(chart, given);
  const ring = shape("circle", { class: "ring", r: 8, visibility: "hidden" });
  const tip = make("figcaption", { class: "tip", role: "status", hidden: true });
  chart.append(ring);
  figure.append(tip);
  chart.tabIndex = 0;

  /** @type {Located | undefined} */
  let current;
  /** @param {Located | undefined} point */
  const pointTo = (point) => {
    current = point;
    tip.hidden = !point;
    ring.setAttribute("visibility", point ? "visible" : "hidden");
    chart.classList.toggle("pointing", Boolean(point));
    if (!point) return;
    ring.setAttribute("cx", String(point.x));
    ring.setAttribute("cy", String(point.y));
    tip.textContent = point.title;
    const scale = chart.getBoundingClientRect().width / chart.viewBox.baseVal.width;
    tip.style.left = `${Math.max(0, Math.min(point.x * scale - tip.offsetWidth / 2, figure.clientWidth - tip.offsetWidth))}px`;
    tip.style.top = `${point.y * scale + 14}px`;
  };
  chart.addEventListener("pointermove", (event) => pointTo(pointedAt(chart, points, event)));
  chart.addEventListener("pointerleave", () => pointTo(undefined));
  chart.addEventListener("blur", () => pointTo(undefined));
  chart.addEventListener("click", (event) => pointedAt(chart, points, event)?.open());
  chart.addEventListener("keydown", (event) => {
    const at = current ? points.indexOf(current) : -1;
    const wanted = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: points.length - 1 }[event.key];
    if (event.key === "Enter") current?.open();
    else if (wanted !== undefined) pointTo(points[wanted] ?? current);
    else return;
    event.preventDefault();
  });
}
