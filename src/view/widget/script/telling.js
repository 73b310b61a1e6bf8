// Putting the moves of a game that is being played into words.
import { completed, noteAt, noteOn, playerIn } from "./data.js";
import { listed } from "./dom.js";
import { areLooseHeaps } from "./heaps.js";
import { changeInWords } from "./picture.js";
/** @import { Data, Figure, MoveNote, Place } from "./data.js" */

/**
 * @typedef {object} Turn One move that was made.
 * @property {Place} from
 * @property {Place} to
 * @property {MoveNote} note
 * @property {number | undefined} player Left out for chance.
 */

const MOST_TOLD = 8;
const MOST_REMARKS = 5;

/** @type {(amount: number) => string} */
const rounded = (amount) => String(Number(amount.toFixed(Math.abs(amount) < 1e-9 ? 0 : 4))).replace("-", "−");

/** @type {(figures: Figure[]) => number} */
const sumOf = (figures) => figures.reduce((sum, [number]) => sum + Number(number), 0);

/** @type {(figures: Figure[]) => string} */
function totalOf(figures) {
  const others = figures.filter(([number]) => Number(number) !== 0);
  return others.length === 1 ? others[0][1] : rounded(sumOf(others));
}

/** @type {(items: string[]) => string[]} */
const latest = (items) => (items.length > MOST_TOLD ? ["…", ...items.slice(-MOST_TOLD)] : items);

/** @param {Data} data */
export function narrator(data) {
  const { labels, moves } = data;
  const isDrawn = data.pictures.length > 0;
  const isLoose = areLooseHeaps(data.pictures);
  const hasNames = isDrawn || data.moveNotes.some((note) => note.name !== undefined);
  const verbs = hasNames ? ["play", "plays"] : data.verbs;
  /** @type {(note: MoveNote, from: number, to: number) => string} */
  function nameOf(note, from, to) {
    if (note.name !== undefined) return note.name;
    if (!noteAt(data, to).isPosition) return "one of its outcomes";
    return isDrawn ? changeInWords(data.pictures[from], data.pictures[to], isLoose) : labels[to];
  }

  /** @type {(note: MoveNote, from: number, to: number) => string} */
  const spoken = (note, from, to) => (hasNames ? `"${nameOf(note, from, to)}"` : labels[to]);
  /** @type {(from: number) => { note: MoveNote, to: number }[]} */
  const choicesAt = (from) => moves[from].map((to, move) => ({ note: noteOn(data, from, move), to }));

  /** @param {number} from */
  function goodMoves(from) {
    const good = choicesAt(from).filter(({ note }) => note.isGood);
    return `${verbs[0]} ${listed(good.map(({ note, to }) => spoken(note, from, to)), "or")}`;
  }

  /**
   * What has happened since your last move, with that move.
   * @param {Turn[]} turns
   * @param {number} you
   */
  function lastMoves(turns, you) {
    if (!turns.length) return isDrawn || !labels[data.start] ? [] : [`The game starts at ${labels[data.start]}.`];
    /** @type {(turn: Turn) => string} */
    const told = ({ note, from, to, player }) => {
      if (player === undefined) return note.odds?.[1] === "1" ? "" : `Chance gives ${nameOf(note, from.position, to.position)} (odds ${note.odds?.[1]}).`;
      const subject = player === you ? `You ${verbs[0]}` : `${data.sides[player].name} ${verbs[1]}`;
      return `${subject} ${spoken(note, from.position, to.position)}.`;
    };
    const yours = turns.map((turn) => turn.player).lastIndexOf(you);
    return latest(turns.slice(Math.max(yours, 0)).map(told));
  }

  /**
   * @param {Turn} turn
   * @param {number} index
   */
  function remark({ from, to, note }, index) {
    const made = hasNames ? `played ${spoken(note, from.position, to.position)}` : `went from ${labels[from.position]} to ${labels[to.position]}`;
    const stake = noteAt(data, from.position).mark?.tone;
    return completed(data.remarks[note.verdict] ?? "", { number: index + 1, made, stake, cost: note.cost?.[1], good: goodMoves(from.position) });
  }

  /**
   * All that a player has been paid.
   * @param {Turn[]} turns
   * @param {Place} here
   * @param {number} player
   */
  function payments(turns, here, player) {
    const onTheWay = turns.map(({ from, note }) => note.gains?.[playerIn(from, player)]);
    const atTheEnd = noteAt(data, here.position).payoffs[playerIn(here, player)];
    return [data.opening.gains?.[player], ...onTheWay, atTheEnd].flatMap((figure) => (figure ? [figure] : []));
  }

  /** @type {(turns: Turn[], here: Place, you: number) => string} */
  function totals(turns, here, you) {
    const share = (/** @type {string} */ name, /** @type {number} */ player) =>
      `${player === you ? "you get" : `${name} gets`} ${totalOf(payments(turns, here, player))}`;
    return listed(data.players.map(share), "and");
  }

  /** @type {(turns: Turn[], here: Place, you: number) => string[]} */
  function luck(turns, here, you) {
    if (turns.every((turn) => turn.player !== undefined)) return [];
    const atTheStart = [data.expected[playerIn(turns[0].from, you)], ...(data.opening.gains?.slice(you, you + 1) ?? [])];
    const costs = turns.flatMap(({ player, note }) => (player === you && note.cost ? [note.cost] : []));
    const rest = sumOf(payments(turns, here, you)) - sumOf(atTheStart) + sumOf(costs);
    if (!Number.isFinite(rest)) return [];
    return [`Best play was worth ${totalOf(atTheStart)} to you. Your choices cost ${totalOf(costs)}, and luck added ${rounded(rest)}.`];
  }

  /** @type {(turns: Turn[], here: Place, you: number) => string[]} */
  function ending(turns, here, you) {
    const { result, faultless } = noteAt(data, here.position).endings[playerIn(here, you)];
    const remarks = turns.map((turn, index) => (turn.player === you ? remark(turn, index) : "")).filter(Boolean);
    const review = remarks.length > MOST_REMARKS ? [...remarks.slice(0, 2), `${remarks.length - 2} later moves are not told.`] : remarks;
    if (!remarks.length && turns.some((turn) => turn.player === you)) review.push(faultless);
    return [completed(result, { totals: totals(turns, here, you) }), ...review, ...luck(turns, here, you)];
  }

  /** @type {(turns: Turn[], here: Place, you: number) => string[]} */
  const soFar = (turns, here, you) => (turns.some((turn) => turn.note.gains) ? [`So far ${totals(turns, here, you)}.`] : []);

  /** @type {(position: number) => string} */
  const hint = (position) => completed(noteAt(data, position).hint, { good: goodMoves(position) });

  /** @type {(position: number) => string[]} */
  function choicesByName(position) {
    const named = choicesAt(position).map(({ note, to }) => `${spoken(note, position, to)} (${labels[to]})`);
    return hasNames ? [`You can play ${listed(named, "or")}.`] : [];
  }

  return { nameOf, lastMoves, ending, soFar, hint, choicesByName };
}
