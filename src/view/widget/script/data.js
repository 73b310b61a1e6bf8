// The data that the library writes, and reading it. Every judgement is in there.

/**
 * @typedef {{ kind: "grid", names: string[], ticks: string[][], cells: number[][] }} GridLayout
 * @typedef {{ kind: "tree", places: number[][] }} TreeLayout
 * @typedef {(string | string[])[] | number[]} Picture The rows of a board, or the sizes of heaps. A text has a letter a square.
 * @typedef {[string, string]} Figure An amount to add up, and the same to read.
 * @typedef {{ tone: string, badge: string, meaning: string }} Mark How a position's worth is shown.
 * @typedef {{ position: number, name?: string }} Pick
 * @typedef {{ question: string, refusal: string, unheardOf: string, answers: Pick[], candidates: Pick[] }} Quiz
 * @typedef {{ position: number, isSwapped: boolean }} Place A position, and whether the players have changed seats.
 */

/**
 * @typedef {object} PositionNote
 * @property {number | "chance" | "nobody"} mover A number is a seat.
 * @property {boolean} isPosition False for a later step of a position's turn.
 * @property {Mark} [mark]
 * @property {number} [winner] A seat.
 * @property {string} hint
 * @property {string} detail
 * @property {string} reason
 * @property {{ result: string, faultless: string }[]} endings By seat, and last for several people.
 * @property {Figure[]} payoffs By seat.
 */

/**
 * @typedef {object} MoveNote
 * @property {string} [name]
 * @property {boolean} swaps
 * @property {string} verdict
 * @property {boolean} isGood
 * @property {string} [commentary]
 * @property {Figure} [odds]
 * @property {string} [worth]
 * @property {Figure} [cost]
 * @property {Figure[]} [gains] By seat.
 */

/**
 * @typedef {object} Data A solved game. Positions are indices; the first `rows` are the table's.
 * @property {"play" | "watch" | "reveal"} view
 * @property {string} title
 * @property {string} rules
 * @property {string} style
 * @property {string[]} players
 * @property {number} rows
 * @property {number} start
 * @property {string[]} labels
 * @property {Picture[]} pictures Empty if the game has none.
 * @property {number[][]} moves
 * @property {number[]} movers The player to move at each position, if they all settle that.
 * @property {number[]} notesAt
 * @property {number[][]} notesOn Laid out as `moves`.
 * @property {PositionNote[]} positionNotes
 * @property {MoveNote[]} moveNotes
 * @property {Mark[]} legend
 * @property {GridLayout | TreeLayout | { kind: "line", order: number[] } | { kind: "list" }} layout
 * @property {{ button: string, prompt: string, name: string }[]} sides Only in play, as are the next eleven.
 * @property {import("./pins.js").Pins} [pins]
 * @property {boolean} isWhole
 * @property {number} firstToPlay
 * @property {string} coordinates
 * @property {string} measure
 * @property {MoveNote} opening
 * @property {number[]} played
 * @property {string[]} verbs
 * @property {Record<string, string>} remarks By verdict.
 * @property {string} repeat
 * @property {Figure[]} expected
 * @property {string} introduction Only in watch, as is the next.
 * @property {string} holding
 * @property {{ reason: string, decided: number[], quiz?: Quiz }[]} steps Only in reveal, as is the next.
 * @property {string} conclusion
 */

/**
 * @typedef {object} Look How a board shows one position, or one move.
 * @property {Mark} [mark] Left out while it is a secret.
 * @property {string} [name] Shown in place of the position.
 * @property {string} [mover] The player to move there.
 * @property {boolean} [offered] It is a legal move.
 * @property {boolean} [fresh] It was just decided.
 * @property {boolean} [current]
 * @property {boolean} [visited]
 */

/** @type {(data: Data, position: number) => PositionNote} */
export const noteAt = (data, position) => data.positionNotes[data.notesAt[position]];

/** @type {(data: Data, position: number, move: number) => MoveNote} */
export const noteOn = (data, position, move) => data.moveNotes[data.notesOn[position][move]];

/**
 * The player in a seat, which is also the seat of that player.
 * @type {(place: Place, seat: number) => number}
 */
export const playerIn = (place, seat) => (place.isSwapped && seat < 2 ? 1 - seat : seat);

/** @type {(data: Data, place: Place, move: number) => Place} */
export const after = (data, { position, isSwapped }, move) => ({
  position: data.moves[position][move],
  isSwapped: isSwapped !== noteOn(data, position, move).swaps,
});

/**
 * Fills the gaps of a sentence. What is put in is not read again, so it stays text.
 * @type {(sentence: string, words: Record<string, string | number | undefined>) => string}
 */
export const completed = (sentence, words) => sentence.replace(/\{(\w+)\}/g, (_, gap) => String(words[gap] ?? ""));

/**
 * The words for the players and the coordinates of a place.
 * @param {Data} data
 * @param {Place} place
 */
export function wordsAt(data, place) {
  const { layout } = data;
  const [x, y] = layout.kind === "grid" ? layout.cells[place.position].map((offset, axis) => layout.ticks[axis][offset]) : [];
  /** @type {(seat: number | undefined) => string | undefined} */
  const nameIn = (seat) => (seat === undefined ? undefined : data.players[playerIn(place, seat)]);
  return { x, y, mover: nameIn(0), other: nameIn(1), winner: nameIn(noteAt(data, place.position).winner) };
}
