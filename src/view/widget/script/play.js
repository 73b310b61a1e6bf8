// A game against the solver's moves.
import { board, legend } from "./boards.js";
import { after, noteAt, noteOn, playerIn } from "./data.js";
import { button, controls, element, isPressed, press, statusLine, toggle, turnOff } from "./dom.js";
import { areLooseHeaps } from "./heaps.js";
import { movesBySpot, pictureBoard } from "./picture.js";
import { narrator } from "./telling.js";
/** @import { Data, Mark } from "./data.js" */
/** @import { Turn } from "./telling.js" */

const MOST_MOVES_WITHOUT_YOU = 2000;
const MOST_IN_HISTORY = 200;

/** @param {Data} data */
export function playView(data) {
  const { labels, moves, pictures } = data;
  const tell = narrator(data);
  const isLoose = areLooseHeaps(pictures);
  let you = 0;
  /** @type {Turn[]} */
  let turns = [];
  /** @type {{ spot: string, meant: number[] } | undefined} A pick that could mean several moves. */
  let doubt;
  const here = () => turns.at(-1)?.to ?? { position: data.start, isSwapped: data.opening.swaps };
  const mover = () => {
    const seat = noteAt(data, here().position).mover;
    return typeof seat === "number" ? playerIn(here(), seat) : seat;
  };
  const yourLastTurn = () => turns.map((turn) => turn.player).lastIndexOf(you);

  const status = statusLine();
  const history = element("p", { class: "history" });
  const key = legend(data);
  const present = element("p", { class: "present" });
  const drawn = pictures.length ? pictureBoard(pickSpot, isLoose) : undefined;
  const field = board(data, pickPosition, true, [drawn?.node ?? present, status]);
  const sides = data.sides.map((side, player) => button(side.button, () => restart(player)));
  const undo = button("Undo", () => {
    turns = turns.slice(0, yourLastTurn());
    carryOn();
  });
  const hints = toggle("Hints", () => render());

  /** @param {number} player */
  function restart(player) {
    you = player;
    turns = [];
    carryOn();
  }

  /** @param {number} move */
  function make(move) {
    const player = mover();
    const from = here();
    const note = noteOn(data, from.position, move);
    turns.push({ from, to: after(data, from, move), note, player: typeof player === "number" ? player : undefined });
  }

  /** @param {number} move */
  function choose(move) {
    make(move);
    carryOn();
  }

  /** @param {number} position */
  function pickPosition(position) {
    if (mover() !== you) return;
    const move = moves[here().position].indexOf(position);
    if (move >= 0) choose(move);
    else render(`No move leads from ${labels[here().position]} to ${labels[position]}.`);
  }

  /** @param {string} spot */
  function pickSpot(spot) {
    const all = movesBySpot(data, here().position, isLoose).get(spot) ?? [];
    const narrowed = all.filter((move) => doubt?.meant.includes(move));
    const meant = narrowed.length ? narrowed : all;
    if (!meant.length) return;
    if (meant.length === 1) return choose(meant[0]);
    doubt = doubt?.spot === spot ? undefined : { spot, meant };
    render();
  }

  /** @param {number} position */
  function roll(position) {
    let left = Math.random();
    const drawnMove = moves[position].findIndex((_, move) => (left -= Number(noteOn(data, position, move).odds?.[0])) < 0);
    return drawnMove < 0 ? moves[position].length - 1 : drawnMove;
  }

  /** Makes every move up to your next one. */
  function carryOn() {
    for (let made = 0; made < MOST_MOVES_WITHOUT_YOU && mover() !== you && mover() !== "nobody"; made++) {
      make(mover() === "chance" ? roll(here().position) : data.played[here().position]);
    }
    doubt = undefined;
    render();
    if (data.layout.kind === "grid") field.grid?.point(data.layout.cells[here().position]);
  }

  function prompt() {
    const { position } = here();
    if (mover() === "nobody") return tell.ending(turns, here(), you);
    const soFar = tell.soFar(turns, here(), you);
    if (mover() !== you) return [`Play has gone on for ${MOST_MOVES_WITHOUT_YOU} moves without you, and stops here.`, ...soFar];
    if (doubt) return ["That could mean several moves. Which one?"];
    const repeat = turns.some((turn) => turn.from.position === position) ? data.repeat : "";
    const hint = isPressed(hints) ? tell.hint(position) : "";
    // A line of numbers has no room for the names of moves, so they are listed.
    const choices = data.layout.kind === "line" ? tell.choicesByName(position) : [];
    return [repeat, ...soFar, data.sides[you].prompt, hint, ...choices];
  }

  function showPosition() {
    const { position } = here();
    const numbered = turns.map(({ note, from, to }, index) => `(${index + 1}) ${tell.nameOf(note, from.position, to.position)}`);
    const cut = numbered.length > MOST_IN_HISTORY ? "… " : "";
    history.textContent = numbered.length ? `Moves: ${cut}${numbered.slice(-MOST_IN_HISTORY).join(" → ")}` : "";
    present.textContent = `Position: ${labels[position]}`;
    present.hidden = data.layout.kind === "line" || !labels[position];
    if (!drawn) return;
    const meanings = mover() === you ? movesBySpot(data, position, isLoose) : new Map();
    const before = pictures[turns.at(-1)?.from.position ?? position];
    drawn.show(pictures[position], before, (spot) => ({ offered: meanings.has(spot), chosen: spot === doubt?.spot }));
  }

  function showChoices() {
    const { position: from } = here();
    const choices = doubt?.meant ?? (mover() === you ? [...moves[from].keys()] : []);
    const offered = new Set(choices.map((move) => moves[from][move]));
    const visited = new Set([data.start, ...turns.map((turn) => turn.to.position)]);
    /** @type {(position: number, worth?: string) => Mark | undefined} */
    const markOf = (position, worth) => {
      if (!isPressed(hints)) return undefined;
      return worth === undefined ? noteAt(data, position).mark : { tone: "", badge: worth, meaning: `worth ${worth}` };
    };
    const entries = choices.map((move) => {
      const { name, worth } = noteOn(data, from, move);
      const position = moves[from][move];
      return { position, name, mark: markOf(position, worth), offered: true, pick: () => choose(move) };
    });
    field.paint(
      (position) => ({ mark: markOf(position), offered: offered.has(position), current: position === from, visited: visited.has(position) }),
      entries,
    );
  }

  /** @param {string} [objection] */
  function render(objection) {
    const news = doubt ? [] : tell.lastMoves(turns, you);
    status.textContent = [...(objection ? [objection] : news), ...prompt()].filter(Boolean).join(" ");
    key.hidden = !isPressed(hints);
    sides.forEach((side, player) => press(side, player === you));
    turnOff(undo, yourLastTurn() < 0);
    showPosition();
    showChoices();
  }

  restart(0);
  return [controls(...sides, undo, button("Restart", () => restart(you)), hints), field.node, key, history];
}
