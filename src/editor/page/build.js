// The pane in which a level is built. Its game's builder says what the tools do and what the form has.

import { button, fill, make, part } from "../../report/web/dom.js";
import { unpack } from "../../report/web/recording.js";
import { StageView, legend, wholePanel } from "../../report/web/stage.js";
import { NONE, choiceField, group, optionsOf, textField } from "./controls.js";
import { current, events } from "./current.js";
import { areaOf, enableCursor, isSameSpot } from "./cursor.js";
import { NO_PLACE, disableLacking, findLacking } from "./lacking.js";
import { notice } from "./notices.js";
import { patch } from "./patch.js";
import { swatches } from "./swatches.js";
import { toolbar } from "./toolbar.js";
import { asJson } from "./typed.js";
import { resumeTyping, showTyped, watchTyping } from "./typing.js";
import { assign } from "./values.js";

/** @import {Attributes, Child} from "../../report/web/dom.js" */
/** @import {Panel} from "../../report/web/recording.js" */
/** @import {Layout, Level, Opened, Work} from "./api.js" */
/** @import {Current} from "./current.js" */
/** @import {Spot} from "./cursor.js" */
/**
 * @typedef {object} Editing What a builder works with.
 * @property {Level} level Only to read.
 * @property {Opened} opened
 * @property {Panel[]} panels As they are drawn.
 * @property {string[]} colors Those of the swatches.
 * @property {(string | number)[]} colorsUsed
 * @property {string} color The one to paint with.
 * @property {Record<string, any>} chosen The builder's own choices. `panel` is outlined, and set by each press.
 * @property {(alter: (level: Level) => void) => void} change
 * @property {(choices: Record<string, unknown>) => void} choose
 * @property {(key: string) => (value: unknown) => void} setter Of one of the level's fields.
 */
/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} hint
 * @property {"tap" | "stroke" | "pair"} reach One cell, each cell dragged over, or two cells.
 * @property {(level: Level, spot: Spot, first: Spot, earlier: Spot[]) => void} apply `earlier` in the same stroke.
 * @property {boolean} [mayHavePlace] Whether a file can hold its work depends on its options, so it is never disabled.
 * @property {Child[]} [options]
 */
/**
 * @typedef {object} Builder
 * @property {(level: Level, opened: Opened) => boolean} fits Whether the rest can work on it, valid or not.
 * @property {(model: Level, opened: Opened) => Level} blank The model is the pack's last level, or empty.
 * @property {(level: Level, opened: Opened) => string[]} colors To paint with.
 * @property {(level: Level) => (string | number)[]} colorsUsed As the level writes them.
 * @property {Attributes} [newColor] Those of the input for another color, if there may be others.
 * @property {(editing: Editing) => Tool[]} tools The first paints.
 * @property {(editing: Editing) => Child[]} form
 * @property {(level: Level, opened: Opened) => void} [settle] Brings up to date what follows from the rest of it.
 * @property {(index: number) => string} [entryName] Of an entry of its first field.
 */

const TAGS = ["tutorial", "easy", "medium", "hard", "challenge"];

const view = new StageView("canvas", "The level. Arrow keys move, and Enter uses the tool.");
const [top, form] = [make("div"), make("div")];
const [signs, hint] = [make("p", { class: "quiet signs" }), make("p", { class: "quiet hint" })];

const fresh = () => ({
  tool: 0,
  color: /** @type {?string} */ (null),
  chosen: /** @type {Record<string, any>} */ ({}),
  paints: /** @type {number[][]} */ ([]),
  /** Of a pair. */
  first: /** @type {?Spot} */ (null),
  /** The cells that the tool has been used on since it was put down. */
  stroke: /** @type {Spot[]} */ ([]),
  /** The places of controls and the names of tools that the file has no place for. */
  lacking: /** @type {Set<string>} */ (new Set()),
  /** What those were last looked for in. */
  triedOn: "",
  pictured: /** @type {?Work} */ (null),
});
let state = fresh();

/** @param {Current} level @returns {Editing} */
function editingOf(level) {
  const { colors } = level.sent;
  /** @type {Editing["change"]} */
  const change = (alter) => level.change((work) => alter(work.native));
  return {
    level: level.work.native,
    opened: level.opened,
    panels: view.picture?.stage.panels ?? [],
    colors,
    colorsUsed: level.builder.colorsUsed(level.work.native),
    color: state.color ?? colors[0],
    chosen: state.chosen,
    change,
    choose(choices) {
      Object.assign(state.chosen, choices);
      draw();
    },
    setter: (key) => (value) => change((native) => assign(native, key, value)),
  };
}

const toolInHand = () => current?.builder.tools(editingOf(current))[state.tool];

/** @param {number} tool */
function pickTool(tool) {
  Object.assign(state, { tool, first: null });
  draw();
}

/** @param {string} color */
function pickColor(color) {
  state.color = color;
  if (current && !current.colors.includes(color)) {
    current.colors.push(color);
    events.dispatchEvent(new Event("change"));
  }
  pickTool(0);
}

/** @param {Spot} spot @param {Spot} first */
function apply(spot, first) {
  const tool = toolInHand();
  const isCell = [spot, first].every(({ panel, row }) => row < (view.picture?.stage.panels[panel]?.rows ?? 0));
  const { stroke, lacking } = state;
  if (!tool || !isCell || lacking.has(tool.name) || stroke.some((earlier) => isSameSpot(earlier, spot))) return;
  current?.change((work) => tool.apply(work.native, spot, first, stroke), stroke);
  stroke.push(spot);
}

/** @param {Spot} spot */
function press(spot) {
  const { first } = state;
  state.stroke = [];
  state.chosen.panel = spot.panel;
  state.first = toolInHand()?.reach === "pair" && !first ? spot : null;
  if (!state.first && !isSameSpot(first, spot)) apply(spot, first ?? spot);
  draw();
}

/** @param {Current} level */
function labels(level) {
  const { origin } = level.draft;
  const takesId = origin.kind === "new" && origin.pack !== null;
  const setId = (id = "") => level.change((work) => (work.id = id.trim()));
  const setTag = (/** @type {string | undefined} */ tag) => level.change((work) => (work.tag = tag ?? null));
  const fields = [
    takesId && textField("ID", level.work.id, setId, { class: "wide" }),
    level.opened.isNative && choiceField("Tag", level.work.tag, [NONE, ...optionsOf(TAGS)], setTag),
  ];
  return fields.some(Boolean) && group("In its pack", ...fields);
}

function draw() {
  if (!current) return;
  const [level, editing] = [current, editingOf(current)];
  const tools = level.builder.tools(editing);
  const tool = tools[state.tool];
  /** @param {Tool} own @param {number} index */
  const toolButton = (own, index) => {
    const disabled = state.lacking.has(own.name);
    const title = disabled ? NO_PLACE : `Key ${index + 1}`;
    return button(own.name, () => pickTool(index), { "aria-pressed": String(own === tool), title, disabled });
  };
  const color = state.tool === 0 ? editing.color : null;
  patch(
    top,
    tool && swatches(editing.colors, state.paints, color, pickColor, level.builder.newColor),
    tool && toolbar("Tools", tools.map(toolButton)),
    tool?.options && make("div", { class: "fields" }, ...tool.options),
  );
  hint.textContent = tool?.hint ?? "";
  const setNative = (/** @type {Level} */ native) => level.change((work) => (work.native = native));
  const controls = make("div", {}, ...level.builder.form(editing));
  disableLacking(controls, state.lacking);
  const why =
    "What is grayed out can't be changed, since this level's file has no place for it. A mapping can give it one.";
  patch(
    form,
    make("p", { id: "lacking", class: "quiet", hidden: state.lacking.size === 0 }, why),
    controls,
    labels(level),
    asJson(editing.level, setNative, tools.length === 0),
  );
  showTyped();
  // The tools are tried on the picture, which has to be of the level as it is now.
  if (state.pictured === level.work) lookForLacking(level, editing);

  const stage = view.picture?.stage;
  const isOutlined = stage && stage.panels.length > 1 && stage.panels[state.chosen.panel];
  view.overlay("selected", isOutlined ? [wholePanel(stage, state.chosen.panel)] : []);
  view.overlay("picked", state.first ? [areaOf(state.first)] : []);
}

/** A few cells that are filled, and a few that aren't. */
function sampleSpots() {
  const { stage, cells } = view.picture ?? { cells: [] };
  const spots = (stage?.panels ?? []).flatMap(({ rows, columns, frame }, panel) =>
    Array.from({ length: rows * columns }, (_, at) => ({
      panel,
      row: Math.floor(at / columns),
      column: at % columns,
      frame,
    })),
  );
  const some = (/** @type {boolean} */ isFilled) => {
    const alike = spots.filter(({ frame }, at) => frame !== "bare" && Boolean(cells[at].color) === isFilled);
    return [0, 0.5, 0.99].flatMap((part) => alike[Math.floor(part * alike.length)] ?? []);
  };
  return [...some(true), ...some(false)];
}

/** @param {Current} level @param {Editing} editing */
function lookForLacking(level, editing) {
  const [own, situation] = [
    state,
    JSON.stringify([editing.level, editing.chosen, editing.panels, level.opened.mapped]),
  ];
  if (situation === own.triedOn) return;
  own.triedOn = situation;
  findLacking(level, editing, sampleSpots(), (lacking) => {
    own.lacking = lacking;
    draw();
  });
}

/** @param {Layout} layout */
export function showLayout({ picture, texts, paints }) {
  const play = picture && unpack(picture, texts);
  const cells = play?.frames[0].cells ?? [];
  state.paints = paints;
  view.show(
    play && {
      stage: play.stage,
      cells,
      countdowns: play.frames[0].countdowns,
      marks: { fault: play.fault?.areas ?? [] },
    },
  );
  fill(signs, ...(play ? legend(play.stage, cells) : []));
  const isFirst = state.pictured === null;
  state.pictured = current?.work ?? null;
  draw();
  if (isFirst) resumeTyping();
}

/** A digit picks a tool. @param {KeyboardEvent} event */
export function handleBuildKey(event) {
  const tool = "123456789".indexOf(event.key);
  if (current && tool >= 0 && tool < current.builder.tools(editingOf(current)).length) pickTool(tool);
}

export function setUpBuild() {
  part("#build").append(top, view.element, signs, hint, form);
  watchTyping(form);
  enableCursor(view, {
    press,
    drag: (spot) => toolInHand()?.reach === "stroke" && apply(spot, spot),
    drop: (spot) => state.first && press(spot),
  });
  events.addEventListener("open", () => {
    state = fresh();
    notice("refused", null);
    view.show(null);
  });
  events.addEventListener("change", draw);
}
