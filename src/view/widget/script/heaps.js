// Heaps that split, vanish or are kept in order, so that a row is not the same heap from move to move.
/** @import { Picture } from "./data.js" */

/**
 * Whether these are heaps that do not keep their rows.
 * @param {Picture[]} pictures
 */
export function areLooseHeaps(pictures) {
  if (!pictures.some((picture) => typeof picture[0] === "number")) return false;
  const rows = pictures[0].length;
  /** @type {(direction: number) => boolean} */
  const areSorted = (direction) =>
    pictures.every((heaps) => heaps.every((heap, row) => row === 0 || direction * (Number(heap) - Number(heaps[row - 1])) >= 0));
  return pictures.some((heaps) => heaps.length !== rows) || (rows > 1 && (areSorted(1) || areSorted(-1)));
}

/**
 * The rows of `heaps` that have no heap of their size to pair with among the `others`.
 * @param {Picture} heaps
 * @param {Picture} others
 */
export function unpairedRows(heaps, others) {
  const spare = others.map(Number);
  return [...heaps.keys()].filter((row) => {
    const twin = spare.indexOf(Number(heaps[row]));
    if (twin >= 0) spare.splice(twin, 1);
    return twin < 0 && heaps[row] !== 0;
  });
}

/** @type {(heaps: Picture, others: Picture) => number[]} */
const unpairedSizes = (heaps, others) => unpairedRows(heaps, others).map((row) => Number(heaps[row]));

/**
 * The counters that stand for a move: in each heap of a size that it takes from, the first after what is left.
 * @param {Picture} before
 * @param {Picture} after
 */
export function looseCuts(before, after) {
  const taken = unpairedSizes(before, after);
  const left = unpairedSizes(after, before);
  return before.flatMap((heap, row) => {
    const pieces = left.filter((piece) => piece < Number(heap));
    return taken.includes(Number(heap)) ? [...new Set(pieces.length ? pieces : [0])].map((piece) => `${row},${piece}`) : [];
  });
}
