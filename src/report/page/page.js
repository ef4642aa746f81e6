// Shows the audit's data. Users' text only ever reaches the page through text nodes.

/** @typedef {{name: string, stage: number, frames: number[], marks: [number, number][], failure: ?string}} Play */
/**
 * @typedef {{pack: string, place: number, id: string, chapter: number, index: number, tag: ?string,
 *   verdict: string, moves: ?number, optimal: boolean, slack: ?number, wins: ?number, people: ?number, difficulty: ?number,
 *   band: ?string, traps: ?number, findings: number, file: string, remarks: string[], plays: Play[]}} Level
 */
/**
 * @typedef {{severity: string, code: string, pack: string, id: ?string, message: string, where: string,
 *   row: ?number, rank: ?number}} Finding
 */
/** @typedef {[frame: string, label: string, note: ?string, columns: number, rows: number, column: number, top: number]} Panel */
/** @typedef {[Panel[], [name: string, rgb: number[], isLight: boolean][], [mark: string, name: string][], string[]]} Stage */
/** @typedef {{move: string, status: string, cells: number[]}} Frame */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} selector */
const part = (selector) => find(selector, HTMLElement);

/**
 * @param {string} tag An SVG tag starts with "svg:".
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function make(tag, attributes, ...children) {
  const node = tag.startsWith("svg:")
    ? document.createElementNS(find("#stage", SVGElement).namespaceURI, tag.slice(4))
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @type {{total: number, totalFindings: number, findings: Finding[], levels: Level[], texts: string[]}} */
const data = JSON.parse(part("#data").textContent ?? "");
const findingsOf = Map.groupBy(data.findings, (finding) => finding.row);

/** @param {number} row */
const levelLink = (row) => make("a", { href: `#level-${row}` }, data.levels[row].id);

// Findings

/** @param {Finding} finding @param {boolean} isLinked */
function findingItem(finding, isLinked) {
  const level = !isLinked ? "" : finding.row === null ? (finding.id ?? "") : levelLink(finding.row);
  const kind = make("b", { class: finding.severity }, `${finding.severity} ${finding.code}`);
  const rank = finding.rank === null ? "" : make("b", {}, `#${finding.rank} worst paced `);
  return make("li", {}, rank, kind, " ", level, level ? ": " : "", finding.message, " ", make("span", { class: "quiet" }, finding.where));
}

/** @param {Finding} finding */
const urgency = (finding) => (finding.severity === "error" ? 0 : (finding.rank ?? Number.MAX_SAFE_INTEGER));
const findings = data.findings.toSorted((a, b) => urgency(a) - urgency(b));

/** @param {number} count */
function showFindings(count) {
  part("#findings").replaceChildren(...findings.slice(0, count).map((finding) => findingItem(finding, true)));
  part("#more-findings").hidden = count >= findings.length;
  part("#more-findings").onclick = () => showFindings(count * 5);
  const shown = Math.min(count, findings.length);
  part("#findings-count").textContent =
    shown === 0 ? "None." : shown < data.totalFindings ? `${shown} of ${data.totalFindings}; findings.csv has them all.` : "";
}

// The table

const PAGE = 100;

/** @type {[heading: string, key: keyof Level][]} */
const allColumns = [
  ["Level", "id"], ["Pack", "pack"], ["Chapter", "chapter"], ["#", "index"], ["Tag", "tag"], ["Verdict", "verdict"],
  ["Moves", "moves"], ["Slack", "slack"], ["Wins %", "wins"], ["People %", "people"], ["Difficulty", "difficulty"], ["Band", "band"],
  ["Traps", "traps"], ["Findings", "findings"],
];
const columns = allColumns.filter(([, key]) => data.levels.some((level) => level[key] !== null));
const TAGS = ["tutorial", "easy", "medium", "hard", "challenge"];
const collator = new Intl.Collator("en", { numeric: true });
const searchable = data.levels.map((level, row) => {
  const codes = (findingsOf.get(row) ?? []).map((finding) => finding.code);
  return [level.id, level.tag, level.band, level.verdict, ...codes].join(" ").toLowerCase();
});
/** @type {{key: ?keyof Level, sign: number, page: number}} */
const view = { key: null, sign: 1, page: 0 };

/** @param {keyof Level} key */
const alignment = (key) => ({ class: data.levels.some((level) => typeof level[key] === "number") ? "number" : "" });
const alignments = new Map(columns.map(([, key]) => [key, alignment(key)]));

/** Empty cells come last either way. @param {keyof Level} key @param {number} a @param {number} b */
function compare(key, a, b) {
  const [first, second] = [data.levels[a][key], data.levels[b][key]];
  if (first === null || second === null) return Number(first === null) - Number(second === null);
  if (key === "tag" || key === "band") return view.sign * (TAGS.indexOf(String(first)) - TAGS.indexOf(String(second)));
  return view.sign * (typeof first === "number" ? first - Number(second) : collator.compare(String(first), String(second)));
}

/** @param {number} row @param {keyof Level} key */
function cellContent(row, key) {
  const level = data.levels[row];
  if (key === "id") return levelLink(row);
  if (key === "verdict" && level.verdict !== "solvable") return make("b", { class: "error" }, level.verdict);
  if (key === "moves" && level.moves !== null && !level.optimal) return `≤ ${level.moves}`;
  if (key === "wins" && level.wins !== null && level.wins < 0.001) return "< 0.001";
  if (key === "difficulty") return level.difficulty?.toFixed(1) ?? "";
  return String((key === "findings" ? level.findings || null : level[key]) ?? "");
}

function showTable() {
  const words = find("#search", HTMLInputElement).value.toLowerCase().split(/\s+/);
  const pack = find("#pack", HTMLSelectElement).value;
  const onlyFindings = find("#only-findings", HTMLInputElement).checked;
  const rows = [...data.levels.keys()].filter((row) => {
    const level = data.levels[row];
    return (!pack || level.pack === pack) && (!onlyFindings || level.findings > 0) && words.every((word) => searchable[row].includes(word));
  });
  const key = view.key;
  if (key) rows.sort((a, b) => compare(key, a, b));
  view.page = Math.max(0, Math.min(view.page, Math.ceil(rows.length / PAGE) - 1));
  const first = view.page * PAGE;
  const shown = rows.slice(first, first + PAGE);
  part("#levels tbody").replaceChildren(
    ...shown.map((row) => make("tr", {}, ...columns.map(([, key]) => make("td", alignments.get(key) ?? {}, cellContent(row, key))))),
  );
  const omitted = data.levels.length < data.total ? ` Of the ${data.total} levels, only some with findings are listed; levels.csv has them all.` : "";
  part("#count").textContent = (rows.length ? `${first + 1} to ${first + shown.length} of ${rows.length}.` : "No level matches.") + omitted;
  find("#previous-page", HTMLButtonElement).disabled = first === 0;
  find("#next-page", HTMLButtonElement).disabled = first + PAGE >= rows.length;
}

function setUpTable() {
  for (const [heading, key] of columns) {
    const cell = make("th", { scope: "col", ...alignments.get(key) }, make("button", { type: "button" }, heading));
    cell.addEventListener("click", () => {
      Object.assign(view, { key, sign: view.key === key ? -view.sign : 1, page: 0 });
      document.querySelector("th[aria-sort]")?.removeAttribute("aria-sort");
      cell.setAttribute("aria-sort", view.sign > 0 ? "ascending" : "descending");
      showTable();
    });
    part("#levels thead tr").append(cell);
  }
  part("#pack").append(...[...new Set(data.levels.map((level) => level.pack))].map((pack) => make("option", { value: pack }, pack)));
  /** @param {number} page */
  const turnTo = (page) => { view.page = page; showTable(); };
  for (const filter of ["#search", "#pack", "#only-findings"]) part(filter).oninput = () => turnTo(0);
  part("#previous-page").onclick = () => turnTo(view.page - 1);
  part("#next-page").onclick = () => turnTo(view.page + 1);
}

// Playback

const CELL = 30;
const VESSEL_WIDTH = 48;
/** A grid with a longer side gets scaled down, so it has larger lettering and fewer numbers. */
const LONGEST_ROOMY_SIDE = 12;

/** A cell's code, as `Cell` in stage.rs packs it. */
const COLOR_BITS = 0x7f;
const HIDDEN_BIT = 0x80;
const ITEM_SHIFT = 8;
const ITEM_BITS = 0x7f;
const CLOSED_BIT = 0x8000;

/** Applies each frame's changes to the cells of the one before. @param {Play} play @returns {Frame[]} */
function unpack({ frames }) {
  /** @type {Frame[]} */
  const unpacked = [];
  let at = 0;
  while (at < frames.length) {
    const [move, status, changes] = frames.slice(at, at + 3);
    at += 3;
    const cells = [...(unpacked.at(-1)?.cells ?? [])];
    for (let change = 0; change < changes; change++) {
      cells[frames[at]] = frames[at + 1];
      at += 2;
    }
    unpacked.push({ move: data.texts[move], status: data.texts[status], cells });
  }
  return unpacked;
}

/** @param {string} frame */
const cellWidth = (frame) => (frame === "vessel" ? VESSEL_WIDTH : CELL);

/** @param {Stage} stage @param {string} frame @param {number} code @param {boolean} isChanged */
function drawCell([, colors, items], frame, code, isChanged) {
  const color = colors[(code & COLOR_BITS) - 1];
  const item = items[((code >> ITEM_SHIFT) & ITEM_BITS) - 1];
  const isHidden = (code & HIDDEN_BIT) !== 0;
  const width = cellWidth(frame);
  const box = make("svg:rect", { x: 1, y: 1, width: width - 2, height: CELL - 2, rx: 3, fill: "none" });
  box.classList.toggle("vacant", !color && frame === "grid");
  box.classList.toggle("hidden", isHidden);
  let ink = "currentColor";
  let text = "";
  if (color) {
    const [name, rgb, isLight] = color;
    box.setAttribute("fill", `rgb(${rgb})`);
    box.classList.toggle("changed", isChanged);
    if (!isHidden) ink = isLight ? "#000" : "#fff";
    // It only means that the cell is filled, which the paint shows.
    if (name !== "#") text = name;
  }
  if (isHidden) text += "?";
  const shapes = [box];
  if (item) {
    text += item[0];
    shapes.push(make("svg:circle", { cx: width / 2, cy: CELL / 2, r: 11, fill: "none", stroke: ink, "stroke-width": 1.5 }));
  }
  return [...shapes, make("svg:text", { x: width / 2, y: CELL / 2 + 4, fill: ink, "font-weight": item ? 700 : 400 }, text)];
}

/** @param {Stage} stage @param {Panel} panel @param {number[]} cells Its own. @param {number[]} before */
function drawPanel(stage, [frame, label, note, columnCount, rowCount], cells, before) {
  const right = columnCount * cellWidth(frame);
  const bottom = rowCount * CELL;
  const isDense = frame === "grid" && Math.max(columnCount, rowCount) > LONGEST_ROOMY_SIDE;
  const group = make("svg:g", isDense ? { class: "dense" } : {});
  for (let cell = 0; cell < columnCount * rowCount; cell++) {
    const transform = `translate(${(cell % columnCount) * cellWidth(frame)} ${Math.floor(cell / columnCount) * CELL})`;
    group.append(make("svg:g", { transform }, ...drawCell(stage, frame, cells[cell] ?? 0, cells[cell] !== before[cell])));
  }
  if (frame === "vessel") {
    const outline = `M-2 -3V${bottom + 2}H${right + 2}V-3`;
    const isClosed = cells.some((code) => code & CLOSED_BIT);
    group.append(make("svg:path", isClosed ? { class: "wall closed", d: `${outline}Z` } : { class: "wall", d: outline }));
  }
  if (frame === "grid") {
    const step = isDense ? 2 : 1;
    const x = isDense ? -15 : -8;
    const y = bottom + (isDense ? 20 : 13);
    for (let row = 0; row < rowCount; row += step) group.append(make("svg:text", { x, y: (row + 0.65) * CELL }, String(row)));
    for (let column = 0; column < columnCount; column += step) group.append(make("svg:text", { x: (column + 0.5) * CELL, y }, String(column)));
  }
  group.append(make("svg:text", { class: "label", x: right / 2, y: bottom + 18 }, label));
  group.append(make("svg:text", { x: right / 2, y: bottom + 31 }, note ?? ""));
  return group;
}

/** @param {Stage} stage @param {number[]} cells @param {number[]} before */
function drawStage(stage, cells, before) {
  const [panels] = stage;
  const widths = panels.map(() => 0);
  let tallest = 0;
  let margin = 16;
  for (const [frame, , , columnCount, rowCount, column] of panels) {
    widths[column] = Math.max(widths[column], columnCount * cellWidth(frame) + 18);
    tallest = Math.max(tallest, rowCount);
    if (frame === "grid" && Math.max(columnCount, rowCount) > LONGEST_ROOMY_SIDE) margin = 30;
  }
  /** @param {number} column */
  const leftOf = (column) => widths.slice(0, column).reduce((sum, width) => sum + width, margin);

  const picture = find("#stage", SVGElement);
  picture.replaceChildren();
  let first = 0;
  let height = 0;
  for (const panel of panels) {
    const [, , , columnCount, rowCount, column, top] = panel;
    const end = first + columnCount * rowCount;
    const group = drawPanel(stage, panel, cells.slice(first, end), before.slice(first, end));
    first = end;
    // A row of the stage is a little lower than a cell, since the gaps between panels need less.
    const floor = 6 + (top + rowCount) * CELL * 0.8 + tallest * CELL * 0.2;
    group.setAttribute("transform", `translate(${leftOf(column)} ${floor - rowCount * CELL})`);
    picture.append(group);
    height = Math.max(height, floor + 36);
  }
  picture.setAttribute("viewBox", `0 0 ${leftOf(panels.length)} ${height}`);
  picture.setAttribute("width", String(leftOf(panels.length)));
}

/** @param {Play} play */
function showPlay(play) {
  /** @type {Stage} */
  const stage = JSON.parse(data.texts[play.stage]);
  const frames = unpack(play);
  const slider = find("#step", HTMLInputElement);
  const marks = Map.groupBy(play.marks, ([step]) => step);
  const items = frames.slice(1).map((frame, step) => make("li", {}, frame.move, ...(marks.get(step) ?? []).map(([, text]) => make("small", {}, data.texts[text]))));
  /** @param {number} wanted */
  function goTo(wanted) {
    const step = Math.max(0, Math.min(wanted, frames.length - 1));
    const { move, status, cells } = frames[step];
    slider.value = String(step);
    drawStage(stage, cells, frames[Math.max(0, step - 1)].cells);
    part("#status").textContent = step ? `After move ${step} of ${frames.length - 1}, ${move}: ${status}` : `Start: ${status}`;
    items.forEach((item, index) => (index === step - 1 ? item.setAttribute("aria-current", "step") : item.removeAttribute("aria-current")));
    const current = items[step - 1];
    part("#moves").scrollTop = current instanceof HTMLElement ? current.offsetTop - part("#moves").clientHeight / 2 : 0;
  }
  items.forEach((item, step) => item.addEventListener("click", () => goTo(step + 1)));
  part("#moves").replaceChildren(...items, ...(play.failure ? [make("li", { class: "error" }, play.failure)] : []));
  const legend = stage[2].map(([mark, name]) => `${mark} = ${name}`);
  if (frames[0].cells.some((code) => code & HIDDEN_BIT)) legend.push("? = hidden from the player");
  if (frames.some(({ cells }) => cells.some((code) => code & CLOSED_BIT))) legend.push("a heavy outline = closed");
  part("#legend").textContent = [legend.join(", "), ...stage[3]].filter(Boolean).join("\n");
  slider.max = String(frames.length - 1);
  slider.oninput = () => goTo(slider.valueAsNumber);
  part("#back").onclick = () => goTo(slider.valueAsNumber - 1);
  part("#forward").onclick = () => goTo(slider.valueAsNumber + 1);
  part("#level").onkeydown = (event) => {
    const wanted = { ArrowLeft: slider.valueAsNumber - 1, ArrowRight: slider.valueAsNumber + 1, Home: 0, End: Infinity }[event.key];
    if (wanted === undefined || event.altKey || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    goTo(wanted);
  };
  goTo(0);
}

function showLevelInAddress() {
  const row = Number(/^#level-(\d+)$/.exec(location.hash)?.[1]);
  const level = data.levels[row];
  const dialog = find("#level", HTMLDialogElement);
  if (!level) return dialog.close();
  part("#level-title").textContent = `${level.id}: ${level.verdict}`;
  part("#level-facts").textContent = [`Chapter ${level.chapter}, level ${level.index}`, level.tag && `tagged ${level.tag}`, level.file].filter(Boolean).join(" · ");
  part("#level-findings").replaceChildren(...(findingsOf.get(row) ?? []).map((finding) => findingItem(finding, false)));
  part("#level-remarks").textContent = level.remarks.join("\n");
  part("#player").hidden = level.plays.length === 0;
  const choice = find("#play", HTMLSelectElement);
  choice.replaceChildren(...level.plays.map((play) => make("option", {}, play.name)));
  choice.oninput = () => showPlay(level.plays[choice.selectedIndex]);
  if (level.plays.length) showPlay(level.plays[0]);
  if (!dialog.open) dialog.showModal();
}

/** A click on a curve opens the level there, or a worst-paced one close by. */
function setUpCurves() {
  for (const chart of document.querySelectorAll("svg")) {
    const section = chart.closest("section");
    if (!section) continue;
    chart.addEventListener("click", (event) => {
      const x = new DOMPoint(event.clientX, event.clientY).matrixTransform(chart.getScreenCTM()?.inverse()).x;
      const [left, right] = [Number(chart.dataset.left), Number(chart.dataset.right)];
      const pull = (/** @type {number} */ row) => (findingsOf.get(row)?.some((finding) => finding.rank) ? 8 : 0);
      const distance = (/** @type {number} */ row) =>
        Math.abs(left + ((data.levels[row].place + 0.5) / Number(section.dataset.levels)) * (right - left) - x) - pull(row);
      const rows = [...data.levels.keys()].filter((row) => data.levels[row].pack === section.dataset.pack);
      if (rows.length) location.hash = `level-${rows.reduce((best, row) => (distance(row) < distance(best) ? row : best))}`;
    });
  }
}

showFindings(12);
setUpTable();
showTable();
setUpCurves();
part("#level").addEventListener("close", () => {
  if (!find("#level", HTMLDialogElement).open) history.replaceState(null, "", location.href.split("#")[0]);
});
addEventListener("hashchange", showLevelInAddress);
showLevelInAddress();
