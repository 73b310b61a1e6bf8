// A game between people and the solver's moves.
import { board, legend } from "./boards.js";
import { after, noteAt, noteOn, playerIn } from "./data.js";
import { button, controls, element, isPressed, statusLine, toggle, turnOff } from "./dom.js";
import { areLooseHeaps } from "./heaps.js";
import { movesBySpot, pictureBoard } from "./picture.js";
import { pinAlley } from "./pins.js";
import { reviewer } from "./review.js";
import { recordBox, seatButtons, startChooser } from "./setup.js";
import { narrator } from "./telling.js";
/** @import { Data, Mark, Place } from "./data.js" */
/** @import { Match } from "./telling.js" */

const MOST_MOVES_WITHOUT_YOU = 2000;
const MOST_IN_HISTORY = 200;
const MOST_STAPLES = 4;

/**
 * The names of all the choices in a game of dice, if they are few. They keep their places, so that taps can be quick.
 * @param {Data} data
 */
function staplesOf({ moveNotes }) {
  const names = [...new Set(moveNotes.flatMap(({ name, odds }) => (odds || name === undefined ? [] : [name])))];
  return moveNotes.some((note) => note.odds) && names.length <= MOST_STAPLES ? names : [];
}

/** @param {Data} data */
export function playView(data) {
  const { labels, moves, pictures } = data;
  const alley = data.pins && pinAlley(data, data.pins);
  const tell = narrator(data);
  const review = reviewer(data, tell);
  const isLoose = areLooseHeaps(pictures);
  const staples = staplesOf(data);
  /** @type {(position: number) => Place} */
  const placeOf = (position) => ({ position, isSwapped: position === data.start ? data.opening.swaps : data.movers[position] === 1 });
  /** @type {Match} */
  const match = { people: [0], start: placeOf(data.firstToPlay), turns: [] };
  /** @type {{ spot: string, meant: number[] } | undefined} A pick that could mean several moves. */
  let doubt;
  const here = () => match.turns.at(-1)?.to ?? match.start;
  const mover = () => {
    const seat = noteAt(data, here().position).mover;
    return typeof seat === "number" ? playerIn(here(), seat) : seat;
  };
  /** @type {(player: unknown) => boolean} */
  const isPerson = (player) => match.people.some((person) => person === player);
  const meaningsOfSpots = () => alley?.meanings[here().position] ?? movesBySpot(data, here().position, isLoose);
  const lastTurnOfPerson = () => match.turns.findLastIndex((turn) => isPerson(turn.player));

  const status = statusLine();
  const history = element("p", { class: "history" });
  const key = legend(data);
  const present = element("p", { class: "present" });
  const drawn = pictures.length ? pictureBoard(pickSpot, isLoose, Boolean(alley)) : undefined;
  const field = board(data, pickPosition, { onlyOffered: true, repeats: staples.length > 0 });
  const seats = seatButtons(data, (people) => restart({ people }));
  const starts = startChooser(data, () => here().position, (position) => restart({ start: placeOf(position) }), () => render(), alley?.locate);
  const record = recordBox();
  const undo = button("Undo", () => {
    match.turns.length = lastTurnOfPerson();
    carryOn();
  });
  const hints = toggle("Hints", () => render());

  /** @param {Partial<Match>} changes */
  function restart(changes) {
    Object.assign(match, changes, { turns: [] });
    carryOn();
  }

  /** @param {number} move */
  function make(move) {
    const player = mover();
    const from = here();
    const note = noteOn(data, from.position, move);
    match.turns.push({ from, to: after(data, from, move), note, player: typeof player === "number" ? player : undefined });
    alley?.visit(here().position);
  }

  /** @param {number} move */
  function choose(move) {
    make(move);
    carryOn();
  }

  /** @param {number} position */
  function pickPosition(position) {
    if (starts.isOpen()) return starts.pick(position);
    if (!isPerson(mover())) return;
    const move = moves[here().position].indexOf(position);
    if (move >= 0) choose(move);
    else render(`No move leads from ${labels[here().position]} to ${labels[position]}.`);
  }

  /** @param {string} spot */
  function pickSpot(spot) {
    const all = meaningsOfSpots().get(spot) ?? [];
    const narrowed = all.filter((move) => doubt?.meant.includes(move));
    const meant = narrowed.length ? narrowed : all;
    if (!meant.length) return;
    if (meant.length === 1) return choose(meant[0]);
    const alone = meant.find((move) => alley?.sizes[here().position][move] === 1);
    if (doubt?.spot === spot && alone !== undefined) return choose(alone);
    doubt = doubt?.spot === spot ? undefined : { spot, meant };
    render();
  }

  /** @param {number} position */
  function roll(position) {
    let left = Math.random();
    const drawnMove = moves[position].findIndex((_, move) => (left -= Number(noteOn(data, position, move).odds?.[0])) < 0);
    return drawnMove < 0 ? moves[position].length - 1 : drawnMove;
  }

  /** Makes every move up to a person's next one. */
  function carryOn() {
    for (let made = 0; made < MOST_MOVES_WITHOUT_YOU && !isPerson(mover()) && mover() !== "nobody"; made++) {
      make(mover() === "chance" ? roll(here().position) : data.played[here().position]);
    }
    doubt = undefined;
    render();
    if (data.layout.kind === "grid") field.grid?.point(data.layout.cells[here().position]);
  }

  function prompt() {
    const { position } = here();
    const player = mover();
    if (player === "nobody") return review.ending(match, here());
    const soFar = review.soFar(match, here());
    if (player === "chance" || !isPerson(player)) return [`Play has gone on for ${MOST_MOVES_WITHOUT_YOU} moves without you, and stops here.`, ...soFar];
    if (doubt) return [alley ? "Pick another pin to go with it, or the same again to take it alone." : "That could mean several moves. Which one?"];
    const repeat = match.turns.some((turn) => turn.from.position === position) ? data.repeat : "";
    const hint = isPressed(hints) ? tell.hint(position) : "";
    // A line of numbers has no room for the names of moves, so they are listed.
    const choices = data.layout.kind === "line" ? tell.choicesByName(position) : [];
    const call = match.people.length > 1 ? `Your move, ${data.players[player]}.` : data.sides[player].prompt;
    return [repeat, ...soFar, call, hint, ...choices];
  }

  function showPosition() {
    const { position } = here();
    const told = tell.history(match);
    history.textContent = told.length ? `Moves: ${told.length > MOST_IN_HISTORY ? "… " : ""}${told.slice(-MOST_IN_HISTORY).join(" → ")}` : "";
    present.textContent = tell.whereabouts(match);
    present.hidden = data.layout.kind === "line" || !present.textContent;
    if (!drawn) return;
    const meanings = isPerson(mover()) ? meaningsOfSpots() : new Map();
    const before = pictures[match.turns.at(-1)?.from.position ?? position];
    drawn.show(pictures[position], before, (spot) => ({ offered: meanings.has(spot), chosen: spot === doubt?.spot }));
  }

  function showChoices() {
    const { position: from } = here();
    const choices = doubt?.meant ?? (isPerson(mover()) ? [...moves[from].keys()] : []);
    const offered = new Set(choices.map((move) => moves[from][move]));
    const visited = new Set([match.start.position, ...match.turns.map((turn) => turn.to.position)]);
    /** @type {(mark: Mark | undefined) => Mark | undefined} */
    const ifHinted = (mark) => (isPressed(hints) ? mark : undefined);
    const entries = choices.map((move) => {
      const { name, worth = "", isGood } = noteOn(data, from, move);
      const mark = ifHinted({ tone: isGood ? "good" : "", badge: worth, meaning: worth });
      return { position: moves[from][move], name, mark, offered: true, pick: () => choose(move) };
    });
    // A move and its mirror image have one name.
    const distinct = entries.filter(({ name }, index) => !alley || entries.findIndex((other) => other.name === name) === index);
    const inPlace = staples.map((name) => entries.find((entry) => entry.name === name) ?? { position: from, name, pick: () => {} });
    field.paint(
      (position) => ({
        mark: ifHinted(noteAt(data, position).mark),
        offered: starts.isOpen() || offered.has(position),
        current: position === from,
        visited: visited.has(position),
      }),
      staples.length ? inPlace : distinct,
    );
  }

  /** @param {string} [objection] */
  function render(objection) {
    const news = doubt ? [] : tell.lastMoves(match);
    status.textContent = [...(objection ? [objection] : news), ...prompt()].filter(Boolean).join(" ");
    key.hidden = !isPressed(hints) || data.layout.kind === "list";
    seats.show(match.people);
    turnOff(undo, lastTurnOfPerson() < 0);
    showPosition();
    showChoices();
    const isOver = mover() === "nobody";
    review.show(isOver ? match : undefined);
    record.show(isOver || (data.repeat && status.textContent.includes(data.repeat)) ? tell.record(match) : "");
  }

  restart({});
  const scene = drawn?.node ?? present;
  const [figure, buttons] = [field.figure ?? [], field.buttons];
  const parts = staples.length ? [buttons, scene, status] : field.figure ? [status, figure, scene, buttons] : [scene, status, buttons];
  const bar = controls(...seats.nodes, undo, button("Restart", () => restart({})), hints, ...starts.opener);
  return [bar, starts.node, element("div", { class: "board" }, ...parts.flat()), key, review.node, record.node, history];
}
