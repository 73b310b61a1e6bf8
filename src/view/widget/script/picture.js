// A position drawn as a board or as heaps. Its squares and counters are its spots.
import { element, pickButton, roving, turnOff } from "./dom.js";
import { looseCuts, unpairedRows } from "./heaps.js";
/** @import { Data, Picture } from "./data.js" */

const EMPTY = ".";
const COUNTER = "●";

/** @type {(picture: Picture) => boolean} */
const isHeaps = (picture) => !picture.length || typeof picture[0] === "number";

/** @type {(picture: Picture) => string[][]} */
const marksOf = (picture) => picture.map((row) => (typeof row === "number" ? Array(row).fill(COUNTER) : [...row]));

/**
 * The spots at which two pictures differ, each as "row,column".
 * @param {Picture} before
 * @param {Picture} after
 */
function changedSpots(before, after) {
  const [old, now] = [before, after].map(marksOf);
  /** @type {(a: string[][], b: string[][]) => string[]} */
  const unlike = (a, b) => a.flatMap((marks, row) => marks.flatMap((mark, column) => (b[row]?.[column] === mark ? [] : [`${row},${column}`])));
  return [...new Set([...unlike(old, now), ...unlike(now, old)])];
}

/**
 * The indices of the moves that picking each spot could mean. A counter means taking it and all after it. A square
 * means the moves that change it, less any that only add to the changes of another.
 * @param {Data} data
 * @param {number} from
 * @param {boolean} isLoose
 */
export function movesBySpot({ pictures, moves }, from, isLoose) {
  const changes = moves[from].map((to) => changedSpots(pictures[from], pictures[to]));
  /** @type {(inner: string[], outer: string[]) => boolean} */
  const isInside = (inner, outer) => inner.length < outer.length && inner.every((spot) => outer.includes(spot));
  /** @type {Map<string, number[]>} */
  const meanings = new Map();
  moves[from].forEach((to, index) => {
    const changed = changes[index];
    const shared = new Set(changes.filter((other) => isInside(other, changed)).flat());
    const cuts = pictures[to].map((left, row) => `${row},${left}`);
    const own = changed.filter((spot) => (isHeaps(pictures[from]) ? cuts.includes(spot) : !shared.has(spot)));
    const spots = isLoose ? looseCuts(pictures[from], pictures[to]) : own.length ? own : changed;
    for (const spot of spots) meanings.set(spot, [...(meanings.get(spot) ?? []), index]);
  });
  return meanings;
}

/** @param {Picture} picture */
export function thumbnail(picture) {
  /** @type {(mark: string) => HTMLElement} */
  const spot = (mark) => element("span", {}, mark === EMPTY ? "" : mark);
  /** @type {(marks: string[]) => (HTMLElement | string)[]} */
  const contents = (marks) => (isHeaps(picture) ? [`${marks.length} ${marks.length > 12 ? "" : marks.join("")}`] : marks.map(spot));
  const rows = marksOf(picture).map((marks) => element("span", {}, ...contents(marks)));
  return element("span", { class: `thumbnail ${isHeaps(picture) ? "heaps" : "squares"}`, "aria-hidden": "true" }, ...rows);
}

/**
 * @param {(spot: string) => void} pick
 * @param {boolean} isLoose
 * @param {boolean} arePins Whether the squares are one row that may wrap.
 */
export function pictureBoard(pick, isLoose, arePins) {
  const node = element("div", { role: "group", "aria-label": "The position", tabindex: -1 });
  const rove = roving(node, true);

  /**
   * @param {Picture} picture
   * @param {Picture} before The position before the last move.
   * @param {(spot: string) => { offered: boolean, chosen: boolean }} look
   */
  function show(picture, before, look) {
    const focused = /** @type {HTMLElement | null} */ (node.querySelector(":focus"));
    // Park the focus, or it would fall to the notebook along with the old buttons.
    if (focused) node.focus({ preventScroll: true });
    const newRows = isLoose ? unpairedRows(picture, before) : [];
    const changed = isLoose ? [] : changedSpots(before, picture);
    const heaps = isHeaps(picture);
    /** @type {(mark: string, row: number, column: number) => HTMLElement} */
    const cell = (mark, row, column) => {
      const spot = `${row},${column}`;
      const { offered, chosen } = look(spot);
      const made = pickButton(() => pick(spot), arePins && chosen);
      const place = heaps ? `Heap ${row + 1}, counter ${column + 1}` : arePins ? `Place ${column + 1}` : `Row ${row + 1}, column ${column + 1}`;
      made.append(mark === EMPTY || heaps ? "" : mark);
      made.classList.toggle("long", [...mark].length > 1);
      made.dataset.spot = spot;
      made.setAttribute("aria-label", `${place}: ${mark === EMPTY ? "empty" : mark}`);
      const flags = { offered, chosen, last: changed.includes(spot) || newRows.includes(row), empty: mark === EMPTY };
      for (const [name, on] of Object.entries(flags)) made.classList.toggle(name, on);
      turnOff(made, !offered);
      return made;
    };
    const rows = marksOf(picture).map((marks, row) => {
      const taken = Array(heaps && !isLoose ? Math.max(0, Number(before[row] ?? 0) - marks.length) : 0).fill(EMPTY);
      const count = heaps ? [element("span", { class: "count" }, `${isLoose ? "" : `Heap ${row + 1}: `}${marks.length}`)] : [];
      return element("div", {}, ...count, ...[...marks, ...taken].map((mark, column) => cell(mark, row, column)));
    });
    node.className = `picture ${heaps ? "heaps" : "squares"}${arePins ? " pins" : ""}`;
    node.replaceChildren(...rows);
    // The focus stays on its spot, or as near as its row now reaches.
    const [row, column] = focused?.dataset.spot?.split(",").map(Number) ?? [];
    const inRow = [...(rows[row]?.querySelectorAll("button") ?? [])];
    rove(inRow[column] ?? inRow.at(-1), Boolean(focused));
  }
  return { node, show };
}
