// The pane in which a level is played by hand. The server lists the legal moves, and judges each position.

import { button, count, make, part, prose } from "../../report/web/dom.js";
import { unpack } from "../../report/web/recording.js";
import { StageView, legend } from "../../report/web/stage.js";
import { Newest } from "./api.js";
import { choiceField, numberField, row } from "./controls.js";
import { current, events, isSame } from "./current.js";
import { enableCursor } from "./cursor.js";
import { offerAt, startsIn } from "./offers.js";
import { patch } from "./patch.js";

/** @import {Play} from "../../report/web/recording.js" */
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
  /** These are `null` until the server has answered for the last pick. */
  position: /** @type {?(Position & {played: Play})} */ (null),
  fate: /** @type {?Fate} */ (null),
  error: /** @type {?string} */ (null),
  /** The panel that a move is to start from. */
  source: /** @type {?number} */ (null),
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
  const { cells, cleared } = frames[frames.length - 1];
  const seen = cells.map((cell) => (cell.isHidden ? { ...cell, color: undefined } : cell));
  view.show({ stage, cells: seen, before: frames.at(-2)?.cells, marks: { cleared } });
}

/** @param {number} pick */
const play = (pick) => go({ picks: [...game.picks, pick] });

/** @param {Spot} spot */
function press(spot) {
  if (!game.position) return void game.waiting.push(spot);
  const { legal } = game.position;
  const pick = offerAt(legal, game.source, spot);
  if (pick >= 0) return play(pick);
  if (legal.some((offer) => startsIn(offer, spot.panel))) game.source = game.source === spot.panel ? null : spot.panel;
  draw();
}

/** @param {?Spot} spot */
function hover(spot) {
  const legal = game.position?.legal ?? [];
  view.overlay("aimed", (spot && legal[offerAt(legal, game.source, spot)]?.areas.slice(1)) ?? []);
}

/** Its class and its words. @param {Play} played */
function fateInWords({ isWon, frames }) {
  const { fate, picks, position } = game;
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
function outcome({ played, steps, legal }) {
  const { fate, picks } = game;
  const [kind, words] = fateInWords(played);
  const { status, cells } = played.frames[played.frames.length - 1];
  const keep = () => current?.change((work) => (work.steps = steps));
  const isKept = isSame(current?.work.steps, steps);
  const names = legal.map(({ name }, index) => /** @type {[string, string]} */ ([String(index), name]));
  return [
    make(
      "p",
      { id: "fate", role: "status" },
      make("b", { class: kind }, words),
      ` ${picks.length > 0 ? `After move ${picks.length}` : "Start"}: ${status}.`,
    ),
    row(
      steps !== null &&
        button(isKept ? "Kept as the witness" : "Keep as the witness", keep, { class: "main", disabled: isKept }),
      fate?.kind === "lost" &&
        fate.after > 0 &&
        button(`Go back to before move ${fate.after}`, () => go({ picks: picks.slice(0, fate.after - 1) })),
      legal.length > 0 && choiceField("Or pick a move", "", [["", ""], ...names], (pick) => pick && play(Number(pick))),
    ),
    make("p", { class: "quiet signs" }, legend(played.stage, cells).join("\n")),
  ];
}

function draw() {
  const { position, fate, picks, source } = game;
  const helpers = Array.from(
    { length: (verdict?.mostHelpers ?? 0) + 1 },
    (_, number) => /** @type {[string, string]} */ ([String(number), count(number, verdict?.helperName ?? "")]),
  );
  const wantHint = () => {
    game.wantsHint = true;
    draw();
  };
  patch(
    top,
    make(
      "div",
      { class: "fields" },
      button("Take back", () => go({ picks: picks.slice(0, -1) }), { disabled: picks.length === 0 }),
      button("Restart", () => go({ picks: [] }), { disabled: picks.length === 0 }),
      button("Hint", wantHint, { disabled: fate?.kind === "lost" || Boolean(position?.played.isWon) }),
      helpers.length > 1 &&
        choiceField("Play with", game.helpers, helpers, (number) => go({ helpers: Number(number), picks: [] })),
      typeof verdict?.deal === "number" &&
        numberField(
          "Deal",
          game.deal ?? verdict.deal,
          (deal) => go({ deal: Math.max(1, Math.trunc(deal ?? 1)), picks: [] }),
          { min: 1 },
        ),
    ),
    make("p", { class: "quiet hint" }, "Pick what to move, then where it goes."),
  );
  if (position) patch(bottom, ...outcome(position));
  else
    patch(
      bottom,
      make(
        "p",
        { id: "fate", role: "status" },
        make("b", { class: game.error ? "error" : "note" }, ...prose(game.error ?? "Checking…")),
      ),
    );
  const picked = source === null ? undefined : position?.legal.find((offer) => startsIn(offer, source));
  view.overlay("picked", picked?.areas.slice(0, 1) ?? []);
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
    drop: (spot) => game.source !== null && spot.panel !== game.source && press(spot),
  });
  events.addEventListener("open", () => {
    verdict = null;
    game = fresh();
  });
  events.addEventListener("change", () => go(isSame(game.native, current?.work.native) ? {} : fresh()));
}
