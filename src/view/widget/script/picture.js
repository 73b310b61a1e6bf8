// A position drawn as a board or as heaps. Its squares and counters are its spots.
import { element, pickButton, roving, turnOff } from "./dom.js";
import { looseChangeInWords, looseCuts, unpairedRows } from "./heaps.js";
/** @import { Data, Picture } from "./data.js" */

const EMPTY = ".";
const COUNTER = "●";
const MOST_CHANGES_NAMED = 3;

/** @type {(picture: Picture) => boolean} */
const isHeaps = (picture) => typeof picture[0] !== "string";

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
 * A name for a move that has none, from what it changes.
 * @param {Picture} before
 * @param {Picture} after
 * @param {boolean} isLoose Whether these are heaps that do not keep their rows.
 */
export function changeInWords(before, after, isLoose) {
  if (isLoose) return looseChangeInWords(before, after);
  const spots = changedSpots(before, after).map((spot) => spot.split(",").map(Number));
  /** @type {(spot: number[]) => string} */
  const square = ([row, column]) => (before.length === 1 ? `square ${column + 1}` : `row ${row + 1}, column ${column + 1}`);
  /** @type {(picture: Picture, spot: number[]) => string | undefined} */
  const markAt = (picture, [row, column]) => marksOf(picture)[row]?.[column];
  for (const [from, to] of spots.length === 2 && !isHeaps(before) ? [spots, [spots[1], spots[0]]] : []) {
    if (markAt(after, from) === EMPTY && markAt(after, to) === markAt(before, from)) return `${square(from)} to ${square(to)}`;
  }
  const heaps = [...new Set(spots.map(([row]) => `heap ${row + 1} to ${after[row] ?? 0}`))];
  const changes = isHeaps(before) ? heaps : spots.map(square);
  const more = changes.length > MOST_CHANGES_NAMED ? [`${changes.length - MOST_CHANGES_NAMED} more`] : [];
  return [...changes.slice(0, MOST_CHANGES_NAMED), ...more].join(" and ") || "no change";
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
 */
export function pictureBoard(pick, isLoose) {
  const node = element("div", { role: "group", "aria-label": "The position", tabindex: -1 });
  const rove = roving(node);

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
      const made = pickButton(() => pick(spot));
      const place = heaps ? `Heap ${row + 1}, counter ${column + 1}` : `Row ${row + 1}, column ${column + 1}`;
      made.append(mark === EMPTY || heaps ? "" : mark);
      made.dataset.spot = spot;
      made.setAttribute("aria-label", `${place}: ${mark === EMPTY ? "empty" : mark}`);
      const flags = { offered, chosen, last: changed.includes(spot) || newRows.includes(row), empty: mark === EMPTY };
      for (const [name, on] of Object.entries(flags)) made.classList.toggle(name, on);
      turnOff(made, !offered);
      return made;
    };
    const rows = marksOf(picture).map((marks, row) => {
      const taken = Array(heaps && !isLoose ? Math.max(0, Number(before[row] ?? 0) - marks.length) : 0).fill(EMPTY);
      const count = heaps ? [element("strong", { class: "count" }, String(marks.length))] : [];
      return element("div", {}, ...count, ...[...marks, ...taken].map((mark, column) => cell(mark, row, column)));
    });
    node.className = `picture ${heaps ? "heaps" : "squares"}`;
    node.replaceChildren(...rows);
    rove([...node.querySelectorAll("button")].find((made) => made.dataset.spot === focused?.dataset.spot), Boolean(focused));
  }
  return { node, show };
}
