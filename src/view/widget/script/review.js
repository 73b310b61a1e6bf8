// How a played game came out: the totals, the luck, and the mistakes.
import { completed, noteAt, playerIn, wordsAt } from "./data.js";
import { element, listed } from "./dom.js";
import { thumbnail } from "./picture.js";
import { youIn } from "./telling.js";
/** @import { Data, Figure, Place } from "./data.js" */
/** @import { Match, Turn, narrator } from "./telling.js" */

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

/**
 * The choices that people made, each with its number among all the choices.
 * @param {Match} match
 */
function choicesOfPeople({ turns, people }) {
  const choices = turns.flatMap((turn) => (turn.player === undefined ? [] : [{ ...turn, player: turn.player }]));
  return choices.map((turn, index) => ({ ...turn, number: index + 1 })).filter(({ player }) => people.includes(player));
}

/**
 * @param {Data} data
 * @param {ReturnType<typeof narrator>} tell
 */
export function reviewer(data, tell) {
  const node = element("div", { class: "review" });
  /** @type {(match: Match) => Figure[]} */
  const openingGains = ({ start }) => (start.position === data.start ? (data.opening.gains ?? []) : []);

  /**
   * All that a player has been paid.
   * @param {Match} match
   * @param {Place} here
   * @param {number} player
   */
  function payments(match, here, player) {
    const onTheWay = match.turns.map(({ from, note }) => note.gains?.[playerIn(from, player)]);
    const atTheEnd = noteAt(data, here.position).payoffs[playerIn(here, player)];
    return [openingGains(match)[player], ...onTheWay, atTheEnd].flatMap((figure) => (figure ? [figure] : []));
  }

  /** @type {(match: Match, here: Place) => string} */
  function totals(match, here) {
    const share = (/** @type {string} */ name, /** @type {number} */ player) =>
      `${player === youIn(match) ? "you get" : `${name} gets`} ${totalOf(payments(match, here, player))}`;
    return listed(data.players.map(share), "and");
  }

  /** @type {(match: Match, here: Place) => string[]} */
  function luck(match, here) {
    const you = youIn(match);
    const hadLuck = match.turns.some(({ note }) => note.odds && note.odds[1] !== "1");
    if (you === undefined || match.start.position !== data.start || !hadLuck) return [];
    const atTheStart = [data.expected[playerIn(match.start, you)], ...openingGains(match).slice(you, you + 1)];
    const costs = choicesOfPeople(match).flatMap(({ note }) => (note.cost ? [note.cost] : []));
    const rest = sumOf(payments(match, here, you)) - sumOf(atTheStart) + sumOf(costs);
    if (!Number.isFinite(rest)) return [];
    return [`Best play was worth ${totalOf(atTheStart)} to you. Your choices cost ${totalOf(costs)}, and luck added ${rounded(rest)}.`];
  }

  /** @type {(match: Match, here: Place) => string[]} */
  function ending(match, here) {
    const { endings, reason } = noteAt(data, here.position);
    const you = youIn(match);
    const { result, faultless } = endings[you === undefined ? endings.length - 1 : playerIn(here, you)];
    const choices = choicesOfPeople(match);
    const isFaultless = choices.length > 0 && choices.every(({ note }) => !data.remarks[note.verdict] && note.verdict !== "unknown");
    const words = { ...wordsAt(data, here), totals: totals(match, here), position: data.labels[here.position] };
    return [completed(reason, words), completed(result, words), isFaultless ? faultless : "", ...luck(match, here)];
  }

  /** @type {(match: Match, here: Place) => string[]} */
  const soFar = (match, here) => (match.turns.some((turn) => turn.note.gains) ? [`So far ${totals(match, here)}.`] : []);

  /** @type {(match: Match, turn: Turn & { player: number, number: number }) => HTMLElement} */
  function remark(match, turn) {
    const { position } = turn.from;
    const sentence = completed(data.remarks[turn.note.verdict], {
      number: turn.number,
      who: turn.player === youIn(match) ? "you" : data.players[turn.player],
      made: tell.made(turn),
      stake: noteAt(data, position).mark?.tone,
      cost: turn.note.cost?.[1],
      good: tell.goodMoves(position),
    });
    // A choice nested in a position has no label of its own.
    const way = match.turns.slice(0, match.turns.findIndex((other) => other.from === turn.from) + 1);
    const label = way.map(({ from }) => data.labels[from.position]).findLast(Boolean);
    const place = data.pictures.length && !data.pins ? [thumbnail(data.pictures[position]), " "] : tell.hasNames && label ? [`At ${label}. `] : [];
    return element("li", {}, ...place, sentence);
  }

  /**
   * Lists the mistakes of a finished game, the costliest first.
   * @param {Match | undefined} match
   */
  function show(match) {
    node.replaceChildren();
    if (!match) return;
    const choices = choicesOfPeople(match);
    const slips = choices.filter(({ note }) => data.remarks[note.verdict]);
    slips.sort((one, other) => Number(other.note.cost?.[0] ?? 0) - Number(one.note.cost?.[0] ?? 0));
    const unjudged = choices.filter(({ note }) => note.verdict === "unknown").map(({ number }) => String(number));
    const notes = [
      slips.length > MOST_REMARKS ? `These are ${MOST_REMARKS} of ${slips.length}.` : "",
      slips.length ? data.measure : "",
      unjudged.length ? `Move${unjudged.length > 1 ? "s" : ""} ${listed(unjudged, "and")} cannot be judged, because of the cut-off.` : "",
    ].filter(Boolean);
    if (slips.length) node.append(element("ul", {}, ...slips.slice(0, MOST_REMARKS).map((turn) => remark(match, turn))));
    if (notes.length) node.append(element("p", {}, notes.join(" ")));
  }

  return { node, ending, soFar, show };
}
