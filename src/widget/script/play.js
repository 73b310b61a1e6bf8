// A game against the solver's moves.
import { board, legend } from "./boards.js";
import { button, controls, element, isPressed, listed, press, statusLine, toggle, turnOff } from "./dom.js";
import { movesBySpot, pictureBoard } from "./picture.js";
/** @import { Data, Outcome } from "./dom.js" */

/** @type {Record<Outcome, Outcome>} */
const FLIPPED = { win: "loss", loss: "win", draw: "draw", unknown: "unknown" };

/** @param {Data} data */
export function playView(data) {
  const { labels, moves, moveNames, outcomes, pictures, sides, verdicts } = data;
  const verbs = moveNames.length ? ["play", "plays"] : data.verbs;
  let youStart = true;
  let line = [data.start];
  /** @type {{ spot: string, meant: number[] } | undefined} A pick that could mean several moves. */
  let doubt;
  const here = () => line[line.length - 1];
  /** @param {number} index Of a position in the line. */
  const isYours = (index) => (index % 2 === 0) === youStart;
  /** @type {(from: number, to: number) => string | undefined} */
  const nameOf = (from, to) => data.names[moveNames[from]?.[moves[from].indexOf(to)]];
  /** @type {(from: number, to: number) => string} */
  const spoken = (from, to) => (moveNames.length ? `"${nameOf(from, to)}"` : labels[to]);
  /** @type {(from: number) => string} */
  const goodMoves = (from) => {
    const good = moves[from].filter((_, index) => verdicts[from][index] === "g");
    return `${verbs[0]} ${listed(good.map((next) => spoken(from, next)), "or")}`;
  };

  const status = statusLine();
  const history = element("p", { class: "history" });
  const key = legend(data);
  const present = element("p", { class: "present" });
  const drawn = pictures.length ? pictureBoard(pickSpot) : undefined;
  const field = board(data, move, true, [drawn?.node ?? present, status]);
  const starters = [button("I start", () => restart(true)), button("Machine starts", () => restart(false))];
  const undo = button("Undo", () => {
    line = line.slice(0, isYours(line.length - 1) ? -2 : -1);
    reply();
  });
  const hints = toggle("Hints", () => render());

  /** @param {boolean} you */
  function restart(you) {
    [youStart, line] = [you, [data.start]];
    reply();
  }

  /** @param {number} position */
  function move(position) {
    if (!moves[here()].length) return;
    if (!moves[here()].includes(position)) return render(`No move leads from ${labels[here()]} to ${labels[position]}.`);
    line.push(position);
    reply();
  }

  /** @param {string} spot */
  function pickSpot(spot) {
    const all = movesBySpot(data, here()).get(spot) ?? [];
    const narrowed = all.filter((to) => doubt?.meant.includes(to));
    const meant = narrowed.length ? narrowed : all;
    if (meant.length === 1) return move(meant[0]);
    doubt = doubt?.spot === spot ? undefined : { spot, meant };
    render();
  }

  function reply() {
    if (!isYours(line.length - 1) && moves[here()].length) line.push(data.best[here()]);
    doubt = undefined;
    render();
    if (data.layout.kind === "grid") field.grid?.point(data.layout.cells[here()]);
  }

  function result() {
    const yours = isYours(line.length - 1) ? outcomes[here()] : FLIPPED[outcomes[here()]];
    if (yours === "win") return "You win!";
    const played = line.slice(1).map((to, index) => ({ number: index + 1, from: line[index], to }));
    /** @param {string} letter */
    const judged = (letter) => played.filter(({ number, from, to }) => isYours(number - 1) && verdicts[from][moves[from].indexOf(to)] === letter);
    /** @type {(from: number, to: number) => string} */
    const made = (from, to) => (moveNames.length ? `played ${spoken(from, to)}` : `went from ${labels[from]} to ${labels[to]}`);
    const remarks = judged("b").map(({ number, from, to }) => `Move ${number} threw away the ${outcomes[from]}: you ${made(from, to)}, when you could ${goodMoves(from)}.`);
    const unjudged = judged("u").map(({ number }) => String(number));
    if (unjudged.length) remarks.push(`${unjudged.length > 1 ? "Moves" : "Move"} ${listed(unjudged, "and")} cannot be judged, because of the cut-off.`);
    if (yours === "unknown") return ["Play has left the part of the game that was solved.", ...remarks].join(" ");
    if (!remarks.length) remarks.push(yours === "loss" ? "No move of yours was to blame: this side was lost from the start." : "You made no mistake.");
    return [yours === "loss" ? "The machine wins." : "It is a tie.", ...remarks].join(" ");
  }

  function hint() {
    const outcome = outcomes[here()];
    if (outcome === "loss") return "Hint: every move loses against best play.";
    return outcome === "unknown" ? "Hint: no move is known to win." : `Hint: ${goodMoves(here())} to ${outcome}.`;
  }

  function lastMoves() {
    if (line.length === 1) return drawn ? [] : [`The game starts at ${labels[data.start]}.`];
    /** @type {(to: number, index: number) => string} */
    const told = (to, index) => {
      const mover = isYours(index) ? "You" : "The machine";
      const verb = isYours(index) ? 0 : 1;
      if (drawn && !moveNames.length) return verb ? "The machine has moved." : "";
      return `${mover} ${verbs[verb]} ${spoken(line[index], to)}.`;
    };
    return line.slice(1).map(told).slice(-2);
  }

  function prompt() {
    if (!moves[here()].length) return [result()];
    if (doubt) return ["That could mean several moves. Which one?"];
    const repeats = line.indexOf(here()) < line.length - 1 ? ["Play has repeated itself; endless play is a draw."] : [];
    const turn = sides ? `Your move, as ${sides[youStart ? 0 : 1]}.` : "Your move.";
    return [...repeats, turn, ...(isPressed(hints) ? [hint()] : [])];
  }

  /** A line of numbers has no room for the names of moves, so they are listed. */
  function choicesByName() {
    if (data.layout.kind !== "line" || !moveNames.length || !moves[here()].length) return [];
    return [`You can play ${listed(moves[here()].map((to) => `${spoken(here(), to)} (${labels[to]})`), "or")}.`];
  }

  /** @param {string} [objection] */
  function render(objection) {
    const choices = doubt?.meant ?? moves[here()];
    const [offered, visited, hinting] = [new Set(choices), new Set(line), isPressed(hints)];
    const numbered = line.slice(1).map((to, index) => `(${index + 1}) ${nameOf(line[index], to) ?? labels[to]}`);
    status.textContent = [...(objection ? [objection] : lastMoves()), ...prompt(), ...choicesByName()].join(" ").trim();
    history.textContent = numbered.length ? `Moves: ${numbered.join(" → ")}` : "";
    present.textContent = `Position: ${labels[here()]}`;
    present.hidden = data.layout.kind === "line";
    if (drawn) {
      const meanings = movesBySpot(data, here());
      drawn.show(pictures[here()], pictures[line.at(-2) ?? here()], (spot) => ({ offered: meanings.has(spot), chosen: spot === doubt?.spot }));
    }
    key.hidden = !hinting;
    starters.forEach((starter, index) => press(starter, (index === 0) === youStart));
    turnOff(undo, line.length <= (youStart ? 1 : 2));
    field.paint(
      (position) => ({
        outcome: hinting ? outcomes[position] : undefined,
        name: offered.has(position) && data.layout.kind !== "line" ? nameOf(here(), position) : undefined,
        offered: offered.has(position),
        current: position === here(),
        visited: visited.has(position),
      }),
      choices,
    );
  }

  render();
  return [controls(...starters, undo, button("Restart", () => restart(youStart)), hints), field.node, key, history];
}
