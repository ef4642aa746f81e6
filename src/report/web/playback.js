// Steps through the plays of one level.

import { button, count, fill, make } from "./dom.js";
import { StageView, legend } from "./stage.js";

/** @import {Play} from "./recording.js" */

export class Playback {
  /** @type {Play[]} */
  #plays = [];
  #view = new StageView("stage", "The level");
  #choice = make("select", { id: "play", "aria-label": "What to play" });
  #slider = make("input", { id: "step", type: "range", min: 0, "aria-label": "Move" });
  #status = make("span", { id: "status" });
  #outcome = make("b", { id: "outcome" });
  #legend = make("p", { id: "legend", class: "quiet" });
  #moves = make("ol", { id: "moves", "aria-label": "Moves" });
  #onMove;

  /** @param {(play: string, move: number) => void} onMove Told of what the user does. */
  constructor(onMove = () => {}) {
    this.#onMove = onMove;
    const back = button("Back", () => this.#move(this.#step - 1), { id: "back" });
    const forward = button("Forward", () => this.#move(this.#step + 1), { id: "forward" });
    // Nothing above the buttons changes its height, so they stay under the finger.
    const controls = make("p", { class: "controls" }, back, this.#slider, forward);
    const caption = make("p", { class: "caption", role: "status" }, this.#outcome, this.#status);
    const deck = make("div", { class: "deck" }, controls, caption);
    const choice = make("p", { class: "choice" }, this.#choice);
    this.element = make(
      "div",
      { class: "playback" },
      make("div", {}, choice, this.#view.element, deck, this.#legend),
      this.#moves,
    );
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
    this.#plays = plays;
    this.element.hidden = plays.length === 0;
    if (plays.length === 0) return;
    fill(this.#choice, ...plays.map((play) => make("option", { selected: play.key === key }, play.name)));
    this.#load();
    this.#goTo(step);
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
    const items = frames.slice(1).map((frame, index) => {
      const item = make("li", {}, frame.move, ...frame.notes.map((note) => make("small", {}, note)));
      item.addEventListener("click", () => this.#move(index + 1));
      return item;
    });
    const failure = make("li", { class: "error" }, fault?.message);
    failure.addEventListener("click", () => this.#move(fault?.frame ?? 0));
    fill(this.#moves, ...items, fault?.message ? failure : null);
    const marks = [
      frames.some((frame) => frame.cleared.length > 0) && "green dashes = just cleared",
      fault?.areas.length && "! = at fault",
    ];
    const lines = [
      ...legend(
        stage,
        frames.flatMap((frame) => frame.cells),
      ),
      marks.filter(Boolean).join(", "),
    ];
    this.#legend.textContent = lines.filter(Boolean).join("\n");
  }

  /** @param {number} wanted */
  #move(wanted) {
    this.#goTo(wanted);
    this.#onMove(this.#play.key, this.#step);
  }

  /** @param {number} wanted */
  #goTo(wanted) {
    const { stage, frames, fault, isWon } = this.#play;
    const last = frames.length - 1;
    const step = Math.max(0, Math.min(wanted, last));
    const { move, status, cells, cleared } = frames[step];
    const faultHere = fault?.frame === step ? fault : null;
    this.#slider.value = String(step);
    this.#view.show({
      stage,
      cells,
      before: frames[step - 1]?.cells,
      marks: { cleared, fault: faultHere?.areas ?? [] },
    });

    const place = step > 0 ? `After move ${step} of ${last}, ${move}` : "Start";
    this.#status.textContent = status ? `${place}: ${status}` : "";
    this.#outcome.className = faultHere ? "error" : "good";
    this.#outcome.textContent = faultHere?.message ?? (isWon && step === last ? `Won in ${count(last, "move")}.` : "");

    this.#moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = this.#moves.children[step - 1];
    current?.setAttribute("aria-current", "step");
    this.#moves.scrollTop = current instanceof HTMLElement ? current.offsetTop - this.#moves.clientHeight / 2 : 0;
  }
}
