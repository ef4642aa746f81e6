// Steps through the plays of one level.

import { button, count, fill, make } from "./dom.js";
import { StageView, legend } from "./stage.js";

/** @import {Play} from "./recording.js" */

/** In milliseconds, from one move to the next. */
const PACE = 900;

export class Playback {
  /** @type {Play[]} */
  #plays = [];
  #view = new StageView("stage", "The level");
  #choice = make("select", { id: "play", "aria-label": "What to play" });
  #slider = make("input", { id: "step", type: "range", min: 0, "aria-label": "Move" });
  #status = make("span", { id: "status" });
  #outcome = make("b", { id: "outcome" });
  #legend = make("p", { id: "legend", class: "quiet signs" });
  #moves = make("ol", { id: "moves", "aria-label": "Moves" });
  #watch = button("Watch", () => this.#run(this.#timer === 0), { id: "watch", class: "main" });
  #timer = 0;
  /** The move that the picture is after. */
  #shown = 0;
  #onMove;

  /** @param {(play: string, move: number) => void} onMove Told of what the user does. */
  constructor(onMove = () => {}) {
    this.#onMove = onMove;
    const back = button("Back", () => this.#move(this.#step - 1), { id: "back" });
    const forward = button("Forward", () => this.#move(this.#step + 1), { id: "forward" });
    // The buttons come first, so they stay under the finger and cover nothing.
    const controls = make("p", { class: "controls deck" }, this.#choice, this.#watch, back, this.#slider, forward);
    const caption = make("p", { class: "caption", role: "status" }, this.#outcome, this.#status);
    const picture = make("div", {}, controls, this.#view.element, caption, this.#legend);
    this.element = make("div", { class: "playback" }, picture, this.#moves);
    this.#slider.addEventListener("input", () => this.#move(this.#step));
    this.#choice.addEventListener("change", () => {
      this.#load();
      this.#move(this.#play.fault?.frame ?? 0);
    });
  }

  get #play() {
    return this.#plays[this.#choice.selectedIndex];
  }

  get #step() {
    return this.#slider.valueAsNumber;
  }

  /** @param {Play[]} plays @param {?string} key Of the one to start with. @param {number} step */
  show(plays, key = null, step = 0) {
    this.#run(false);
    this.#plays = plays;
    this.element.hidden = plays.length === 0;
    if (plays.length === 0) return;
    fill(this.#choice, ...plays.map((play) => make("option", { selected: play.key === key }, play.name)));
    this.#choice.hidden = plays.length === 1 && !plays[0].isOfDeal;
    this.#load();
    this.#shown = step;
    this.#goTo(step);
  }

  /** For more that is known of the same level. @param {Play[]} plays */
  refresh(plays) {
    this.show(plays, this.#play?.key, this.#step);
  }

  /** @param {boolean} isRunning */
  #run(isRunning) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#watch.textContent = "Watch";
    if (!isRunning) return;
    const last = this.#play.frames.length - 1;
    this.#move(this.#step === last ? 0 : this.#step + 1);
    if (this.#step === last) return;
    this.#watch.textContent = "Pause";
    this.#timer = window.setTimeout(() => this.#run(this.element.offsetParent !== null), PACE);
  }

  /** For the keys that are pressed anywhere around it. @param {KeyboardEvent} event */
  handleKey(event) {
    const wanted = { ArrowLeft: this.#step - 1, ArrowRight: this.#step + 1, Home: 0, End: Infinity }[event.key];
    const isForAnother = event.altKey || event.metaKey || event.target === this.#choice;
    if (wanted === undefined || isForAnother || this.element.hidden) return;
    event.preventDefault();
    this.#move(wanted);
  }

  #load() {
    const { stage, frames, fault } = this.#play;
    this.element.classList.toggle("still", this.#plays.length === 1 && frames.length === 1);
    this.#slider.max = String(frames.length - 1);
    /** The arrow keys go along the list, so only the current move is a stop for Tab. @param {string} text @param {number} step */
    const link = (text, step) => button(text, () => this.#move(step), { tabindex: -1 });
    const items = frames
      .slice(1)
      .map(({ move, notes }, index) =>
        make("li", {}, link(move, index + 1), ...notes.map((note) => make("small", {}, note))),
      );
    fill(
      this.#moves,
      ...items,
      fault?.message ? make("li", { class: "error" }, link(fault.message, fault.frame)) : null,
    );
    const marks = [
      frames.some((frame) => frame.cleared.length > 0) ? "green dashes = just cleared" : "",
      fault?.areas.length ? "! = at fault" : "",
    ];
    fill(
      this.#legend,
      ...legend(
        stage,
        frames.flatMap((frame) => frame.cells),
        marks,
      ),
    );
  }

  /** @param {number} wanted */
  #move(wanted) {
    this.#run(false);
    this.#goTo(wanted);
    this.#onMove(this.#play.key, this.#step);
  }

  /** @param {number} wanted */
  #goTo(wanted) {
    const { stage, frames, fault } = this.#play;
    const last = frames.length - 1;
    const step = Math.max(0, Math.min(wanted, last));
    const { move, status, cells, cleared, countdowns } = frames[step];
    const marks = { cleared, fault: fault?.frame === step ? fault.areas : [] };
    this.#slider.value = String(step);
    this.#view.show({ stage, cells, before: frames[step - 1]?.cells, countdowns, marks }, step === this.#shown + 1);
    this.#shown = step;

    const place = step > 0 ? `After move ${step} of ${last}, ${move}` : "Start";
    this.#status.textContent = status ? `${place}: ${status}` : "";
    [this.#outcome.className, this.#outcome.textContent] = ending(this.#play, step);
    this.#markMove(step);
  }

  /** @param {number} step */
  #markMove(step) {
    const items = [...this.#moves.querySelectorAll("li")];
    const hasFocus = this.#moves.contains(document.activeElement);
    items.forEach((item, index) => {
      if (index === step - 1) item.setAttribute("aria-current", "step");
      else item.removeAttribute("aria-current");
      const link = item.querySelector("button");
      const isStop = index === Math.max(0, step - 1);
      if (link) link.tabIndex = isStop ? 0 : -1;
      if (isStop && hasFocus) link?.focus({ preventScroll: true });
    });
    this.#moves.scrollTop = step > 0 ? items[step - 1].offsetTop - this.#moves.clientHeight / 2 : 0;
  }
}

/** Its class and its words. No move after a fault is a win. @param {Play} play @param {number} step */
function ending({ frames, fault, isWon, isHelped }, step) {
  if (fault && step >= fault.frame) return ["error", fault.message];
  if (!isWon || step < frames.length - 1) return ["", ""];
  return isHelped
    ? ["warning", `Won in ${count(step, "move")}, with help.`]
    : ["good", `Won in ${count(step, "move")}.`];
}
