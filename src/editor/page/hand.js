// The pane in which a level is played by hand. The server lists the legal moves, and judges each position.

import { button, count, make, part, prose } from "../../report/web/dom.js";
import { unpack } from "../../report/web/recording.js";
import { StageView, legend } from "../../report/web/stage.js";
import { Newest } from "./api.js";
import { choiceField, numberField, row } from "./controls.js";
import { current, events } from "./current.js";
import { enableCursor } from "./cursor.js";
import { holds, offerAt, waysFrom } from "./offers.js";
import { patch } from "./patch.js";
import { thumb } from "./thumb.js";
import { isSame } from "./values.js";

/** @import {Cell, Play} from "../../report/web/recording.js" */
/** @import {Fate, Position, Verdict} from "./api.js" */
/** @import {Spot} from "./cursor.js" */

const view = new StageView("table", "The level in play. Arrow keys move, and Enter picks.");
const [top, bottom] = [make("div"), make("div")];
const newest = new Newest();

const fresh = () => ({
  /** The level that is being played. */
  native: current?.work.native,
  helpers: 0,
  deal: /** @type {?number} */ (null),
  picks: /** @type {number[]} */ ([]),
  /** The longest line that starts with those, for making moves again that were taken back. */
  line: /** @type {number[]} */ ([]),
  /** How many moves the picture is after. */
  shown: 0,
  /** These are `null` until the server has answered for the last pick. */
  position: /** @type {?(Position & {played: Play})} */ (null),
  fate: /** @type {?Fate} */ (null),
  error: /** @type {?string} */ (null),
  /** Where a move is to start from, and the index of the way to make it. */
  source: /** @type {?Spot} */ (null),
  way: 0,
  wantsHint: false,
  /** What was pressed before the answer came. */
  waiting: /** @type {Spot[]} */ ([]),
});
let game = fresh();
/** @type {?Verdict} */
let verdict = null;

/** @param {Partial<typeof game>} changes */
function go(changes) {
  game = { ...game, position: null, fate: null, error: null, source: null, wantsHint: false, ...changes };
  if (game.picks.some((pick, at) => pick !== game.line[at])) game.line = game.picks;
  newest.stop();
  draw();
  if (!current || part("#hand").hidden) return;
  const { helpers, picks } = game;
  newest.call(
    "play",
    { draft: current.sent, helpers, deal: game.deal ?? verdict?.deal, picks },
    {
      position(position) {
        game.position = { ...position, played: unpack(position.play, position.texts) };
        showPosition(game.position.played);
        draw();
        game.waiting.splice(0).forEach(press);
      },
      fate(fate) {
        game.fate = fate;
        draw();
      },
      error(error) {
        Object.assign(game, { error, waiting: [] });
        view.show(null);
        draw();
      },
    },
  );
}

/** A player doesn't see what is hidden. @param {Play} play */
function showPosition({ stage, frames }) {
  const { cells, cleared, countdowns } = frames[frames.length - 1];
  const seen = (/** @type {Cell[]} */ all) => all.map((cell) => (cell.isHidden ? { ...cell, color: undefined } : cell));
  const before = seen(frames.at(-2)?.cells ?? cells);
  view.show(
    { stage, cells: seen(cells), before, countdowns, marks: { cleared } },
    frames.length - 1 === game.shown + 1,
  );
  game.shown = frames.length - 1;
}

/** @param {number} pick */
const play = (pick) => go({ picks: [...game.picks, pick] });

export const takeBack = () => go({ picks: game.picks.slice(0, -1) });
export const playAgain = () => go({ picks: game.line.slice(0, game.picks.length + 1) });

const ways = () => waysFrom(game.position?.legal ?? [], game.source);

/** The label of a panel counts as its last row. @param {Spot} spot */
const inPanel = (spot) => ({
  ...spot,
  row: Math.min(spot.row, (view.picture?.stage.panels[spot.panel]?.rows ?? 1) - 1),
});

/** @param {Spot} spot */
const isOnSource = (spot) => holds(ways()[0]?.[0].areas[0], inPanel(spot));

/** @param {?Spot} source */
function pickSource(source, way = 0) {
  Object.assign(game, { source, way });
  draw();
}

/** Pressing what is picked goes on to its next way, and after the last lets go of it. @param {Spot} spot */
function press(spot) {
  if (!game.position) return void game.waiting.push(spot);
  const { legal } = game.position;
  const offer = offerAt(ways()[game.way] ?? [], inPanel(spot));
  if (offer) play(legal.indexOf(offer));
  else if (isOnSource(spot)) pickSource(game.way + 1 < ways().length ? game.source : null, game.way + 1);
  else if (waysFrom(legal, inPanel(spot)).length > 0) pickSource(inPanel(spot));
}

/** @param {?Spot} spot */
function hover(spot) {
  view.overlay("aimed", (spot && offerAt(ways()[game.way] ?? [], inPanel(spot))?.areas.slice(1)) ?? []);
}

/** Each way to play what is picked, in the shape that it then has. */
function wayButtons() {
  const offers = ways().map(([first]) => first);
  const buttons = offers.map(({ way, areas }, index) => {
    const squares = areas.slice(1).map(({ top, left }) => ({ row: top, column: left }));
    return thumb(squares, `Play it ${way ?? "as it is"}`, index === game.way, () => pickSource(game.source, index));
  });
  return offers.some(({ way }) => way) && row(...buttons, `Play it ${offers[game.way].way ?? "as it is"}.`);
}

/** Its class and its words. @param {Play} played */
function fateInWords({ isWon, frames }) {
  const { fate, picks, position } = game;
  if (isWon && game.helpers > 0) return ["warning", `Won in ${count(picks.length, "move")}, with help.`];
  if (isWon) return ["good", `Won in ${count(picks.length, "move")}.`];
  if (!fate) return ["note", "Checking…"];
  if (fate.kind === "unknown") return ["warning", "The search can't tell whether it can still be won."];
  if (fate.kind === "winnable") {
    const hint = game.wantsHint ? ` Try ${position?.legal[fate.hint].name}.` : "";
    return ["good", `It can be won, in ${fate.isOptimal ? "" : "at most "}${count(fate.moves, "more move")}.${hint}`];
  }
  const limit = position?.limit ? ` within the limit of ${position.limit}` : "";
  if (fate.after === 0) return ["error", `It can't be won from the start${limit}.`];
  const move = `Move ${fate.after}, ${frames[fate.after].move},`;
  return [
    "error",
    `${fate.isExact ? `${move} lost it` : `${move} or an earlier one lost it`}: no win is left${limit}.`,
  ];
}

/** @param {Position & {played: Play}} position */
function outcome({ played, steps, isStorable, legal }) {
  const { fate, picks } = game;
  const [kind, words] = fateInWords(played);
  const { status, cells } = played.frames[played.frames.length - 1];
  const keep = () => current?.change((work) => (work.steps = steps));
  const isKept = isStorable && isSame(current?.work.steps, steps);
  const names = legal.map(({ name }, index) => [String(index), name]);
  return [
    make("div", {}, wayButtons()),
    make(
      "p",
      { id: "fate", role: "status" },
      make("b", { class: kind }, words),
      ` ${picks.length > 0 ? `After move ${picks.length}` : "Start"}: ${status}.`,
    ),
    row(
      steps !== null &&
        button(isKept ? "Kept as the witness" : "Keep as the witness", keep, {
          class: "main",
          disabled: isKept || !isStorable,
        }),
      steps !== null &&
        !isStorable &&
        make("span", { class: "quiet" }, "This level's file has no place for a solution."),
      fate?.kind === "lost" &&
        fate.after > 0 &&
        button(`Go back to before move ${fate.after}`, () => go({ picks: picks.slice(0, fate.after - 1) })),
      legal.length > 0 && choiceField("Or pick a move", "", [["", ""], ...names], (pick) => pick && play(Number(pick))),
    ),
    make("p", { class: "quiet signs" }, ...legend(played.stage, cells)),
  ];
}

function draw() {
  const { position, fate, picks } = game;
  const counts = [...Array((verdict?.mostHelpers ?? 0) + 1).keys()];
  const helpers = counts.map((number) => [String(number), count(number, verdict?.helperName ?? "")]);
  const isListOnly = position?.legal[0]?.areas.length === 0;
  const wantHint = () => {
    game.wantsHint = true;
    draw();
  };
  patch(
    top,
    make(
      "div",
      { class: "fields" },
      button("Take back", takeBack, { disabled: picks.length === 0 }),
      button("Restart", () => go({ picks: [] }), { disabled: picks.length === 0 }),
      button("Hint", wantHint, { disabled: fate?.kind === "lost" || Boolean(position?.played.isWon) }),
      helpers.length > 1 &&
        choiceField("Play with", game.helpers, helpers, (number) =>
          go({ helpers: Number(number), picks: [], line: [] }),
        ),
      typeof verdict?.deal === "number" &&
        numberField("Deal", game.deal ?? verdict.deal, (deal = 1) => go({ deal, picks: [], line: [] }), { min: 1 }),
    ),
    make(
      "p",
      { class: "quiet hint" },
      isListOnly ? "Pick each move from the list below." : "Pick what to move, then where it goes.",
    ),
  );
  const pending = make("b", { class: game.error ? "error" : "note" }, ...prose(game.error ?? "Checking…"));
  patch(bottom, ...(position ? outcome(position) : [make("div"), make("p", { id: "fate", role: "status" }, pending)]));
  view.overlay("picked", ways()[0]?.[0].areas.slice(0, 1) ?? []);
  view.overlay("hinted", game.wantsHint && fate?.kind === "winnable" ? (position?.legal[fate.hint].areas ?? []) : []);
  view.overlay("aimed", []);
}

/** Once the pane is shown. */
export const resumeHand = () => go({});

/** @param {Verdict} told */
export function tellHand(told) {
  verdict = told;
  // A play that has begun stays in its deal.
  if (game.picks.length === 0 && game.deal === null && told.deal !== null) go({ deal: told.deal });
  else draw();
}

export function setUpHand() {
  part("#hand").append(top, view.element, bottom);
  enableCursor(view, {
    press,
    hover,
    drop: (spot) => game.source && !isOnSource(spot) && press(spot),
  });
  events.addEventListener("open", () => {
    verdict = null;
    game = fresh();
  });
  events.addEventListener("change", () => go(isSame(game.native, current?.work.native) ? {} : fresh()));
}
