// Putting the moves of a game that is being played into words.
import { completed, noteAt, noteOn, playerIn } from "./data.js";
import { listed } from "./dom.js";
/** @import { Data, MoveNote, Place } from "./data.js" */

/**
 * @typedef {object} Turn One move that was made.
 * @property {Place} from
 * @property {Place} to
 * @property {MoveNote} note
 * @property {number | undefined} player Left out for chance.
 */

/** @typedef {{ people: number[], start: Place, turns: Turn[] }} Match `people` are the players that the machine is not. */

const MOST_TOLD = 8;

/**
 * The player who is called "you", if only one is a person.
 * @type {(match: Match) => number | undefined}
 */
export const youIn = ({ people }) => (people.length === 1 ? people[0] : undefined);

/** @type {(turn: Turn) => boolean} */
const isForced = ({ note }) => note.odds?.[1] === "1";

/** @param {Data} data */
export function narrator(data) {
  const { labels, moves } = data;
  const hasNames = data.moveNotes.some((note) => note.name !== undefined);
  const verbs = hasNames ? ["play", "plays"] : data.verbs;
  /** @type {(note: MoveNote, to: number) => string} */
  const nameOf = (note, to) => note.name ?? labels[to];
  /** @type {(note: MoveNote, to: number) => string} */
  const spoken = (note, to) => (hasNames ? `"${nameOf(note, to)}"` : labels[to]);
  /** @type {(from: number) => { note: MoveNote, to: number }[]} */
  const choicesAt = (from) => moves[from].map((to, move) => ({ note: noteOn(data, from, move), to }));

  /** @param {number} from */
  function goodMoves(from) {
    const good = choicesAt(from).filter(({ note }) => note.isGood);
    return `${verbs[0]} ${listed([...new Set(good.map(({ note, to }) => spoken(note, to)))], "or")}`;
  }

  /** @type {(turn: Turn) => string} */
  const made = ({ from, to, note }) =>
    hasNames ? `played ${spoken(note, to.position)}` : `went from ${labels[from.position]} to ${labels[to.position]}`;

  /**
   * What has happened since a person's last move, with that move.
   * @param {Match} match
   */
  function lastMoves(match) {
    const { turns, people, start } = match;
    if (!turns.length) return data.pictures.length || !labels[start.position] ? [] : [`The game starts at ${labels[start.position]}.`];
    /** @type {(turn: Turn) => string} */
    const told = ({ note, to, player }) => {
      if (player === undefined) return `Chance gives ${nameOf(note, to.position)} (odds ${note.odds?.[1]}).`;
      const name = people.includes(player) ? data.players[player] : data.sides[player].name;
      return `${player === youIn(match) ? `You ${verbs[0]}` : `${name} ${verbs[1]}`} ${spoken(note, to.position)}.`;
    };
    const last = turns.findLastIndex(({ player }) => player !== undefined && people.includes(player));
    const news = turns.slice(Math.max(last, 0)).filter((turn) => !isForced(turn)).map(told);
    return news.length > MOST_TOLD ? ["…", ...news.slice(-MOST_TOLD)] : news;
  }

  /**
   * Choices have numbers, and throws of chance have none.
   * @param {Match} match
   */
  function history({ turns }) {
    let number = 0;
    return turns.filter((turn) => !isForced(turn)).map(({ note, to, player }) => `${player === undefined ? "" : `(${++number}) `}${nameOf(note, to.position)}`);
  }

  /**
   * Where the seats change, a position is told from one seat only: that of the lone person, if there is one.
   * @param {Match} match
   */
  function whereabouts(match) {
    const places = [match.start, ...match.turns.map((turn) => turn.to)].filter(({ position }) => labels[position]);
    const latest = places.at(-1);
    if (!latest) return "";
    if (!data.expected.length || !data.moveNotes.some((note) => note.swaps)) return `Position${data.coordinates}: ${labels[latest.position]}`;
    const shown = places.findLast((place) => playerIn(place, 0) === youIn(match)) ?? latest;
    const seat = data.players[playerIn(shown, 0)];
    return `${shown === latest ? "Position" : "Last position"} from the seat of ${seat}${data.coordinates}: ${labels[shown.position]}`;
  }

  /**
   * The library reads this back, in `view/seam/record.rs`.
   * @param {Match} match
   */
  function record({ start, turns }) {
    const first = start.isSwapped ? `, ${data.players[1]} first` : "";
    const heading = start.position === data.start ? "" : `from ${labels[start.position]}${first}: `;
    return heading + turns.filter((turn) => !isForced(turn)).map(({ note, to }) => nameOf(note, to.position)).join("; ");
  }

  /** @type {(position: number) => string} */
  const hint = (position) => completed(noteAt(data, position).hint, { good: goodMoves(position) });

  /** @type {(position: number) => string[]} */
  function choicesByName(position) {
    const named = choicesAt(position).map(({ note, to }) => `${spoken(note, to)} (${labels[to]})`);
    return hasNames ? [`You can play ${listed(named, "or")}.`] : [];
  }

  return { hasNames, made, goodMoves, lastMoves, history, whereabouts, record, hint, choicesByName };
}
