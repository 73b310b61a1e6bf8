// Rows of pins that split. A position joins the data when play comes next to it, and is worth the xor of its rows' values.
import { listed } from "./dom.js";
/** @import { Data, MoveNote, PositionNote } from "./data.js" */

/**
 * @typedef {object} Pins
 * @property {number[]} rows At the start.
 * @property {number[]} values For each length of row, as is the next.
 * @property {number[][][]} options The rows that each move leaves.
 * @property {PositionNote[]} positionNotes Won, lost and over.
 * @property {MoveNote[]} moveNotes Keeps a win, throws it away, and is made when the game is lost.
 */

const PIN = "●";
const GAP = ".";

/** @type {(alley: string) => number[]} */
const rowsOf = (alley) => alley.split(GAP).map((row) => row.length).filter(Boolean);

/** @type {(rows: number[]) => string} */
const alleyOf = (rows) => rows.map((length) => PIN.repeat(length)).join(GAP);

/**
 * The ways in which a row can be left as these parts, from either end, each with the first pin that stands for the move
 * and how many do. The pins that fall are the gap, and a split that takes none makes a gap before the pin picked.
 * @param {number} length
 * @param {number[]} parts
 */
function fallings(length, parts) {
  const orders = parts.length === 1 ? [[0, parts[0]], [parts[0], 0]] : [parts, parts.toReversed()];
  const count = Math.max(1, length - parts.reduce((sum, part) => sum + part, 0));
  const ways = orders.map(([first = 0, ...rest]) => ({ row: PIN.repeat(first) + GAP.repeat(count) + alleyOf(rest), first, count }));
  return ways[0].row === ways[1].row ? [ways[0]] : ways;
}

/**
 * Fills `data` with the start, and returns the ways to add to it.
 * @param {Data} data
 * @param {Pins} pins
 */
export function pinAlley(data, pins) {
  /** @type {Map<string, number>} */
  const positions = new Map();
  /** @type {Map<string, number[]>[]} For each position, the moves that each pin could mean. */
  const meanings = [];
  /** @type {number[][]} For each position and move, how many pins stand for it. */
  const sizes = [];
  data.positionNotes = pins.positionNotes;
  /** @type {(position: number) => boolean} */
  const isWon = (position) => data.notesAt[position] === 0;

  /** @param {string} alley */
  function numbered(alley) {
    if (!positions.has(alley)) {
      const rows = rowsOf(alley).sort((a, b) => a - b);
      positions.set(alley, data.labels.length);
      data.labels.push(`[${rows.join(", ")}]`);
      data.pictures.push([alley]);
      data.notesAt.push(rows.reduce((total, row) => total ^ pins.values[row], 0) ? 0 : rows.some((row) => pins.options[row].length) ? 1 : 2);
      data.moves.push([]);
      data.notesOn.push([]);
    }
    return positions.get(alley) ?? 0;
  }

  /**
   * Lists a position's moves.
   * @param {number} position
   */
  function visit(position) {
    if (meanings[position]) return;
    [meanings[position], sizes[position]] = [new Map(), []];
    const alley = String(data.pictures[position][0]);
    for (const { index: start, 0: { length } } of alley.matchAll(new RegExp(`${PIN}+`, "g"))) {
      for (const parts of pins.options[length]) {
        const name = `${length} becomes ${listed(parts.map(String), "and") || 0}`;
        for (const { row, first, count } of fallings(length, parts)) {
          const to = numbered(alley.slice(0, start) + row + alley.slice(start + length));
          const move = data.moves[position].push(to) - 1;
          data.notesOn[position].push(data.moveNotes.push({ ...pins.moveNotes[!isWon(position) ? 2 : isWon(to) ? 1 : 0], name }) - 1);
          sizes[position].push(count);
          for (let pin = start + first; pin < start + first + count; pin++) {
            meanings[position].set(`0,${pin}`, [...(meanings[position].get(`0,${pin}`) ?? []), move]);
          }
        }
      }
    }
    data.played[position] = Math.max(0, data.moves[position].findIndex((to) => !isWon(to)));
  }

  /** @param {string} typed The lengths of rows, none longer than the longest of the start. */
  function locate(typed) {
    const rows = typed.match(/\d+/g)?.map(Number).filter(Boolean) ?? [];
    if (!rows.length || rows.length > 40 || rows.some((row) => row >= pins.values.length)) return undefined;
    const position = numbered(alleyOf(rows.sort((a, b) => a - b)));
    visit(position);
    return position;
  }

  visit(numbered(alleyOf(pins.rows)));
  return { visit, locate, meanings, sizes };
}
