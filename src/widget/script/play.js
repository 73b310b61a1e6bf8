// A game against the solver's moves.
import { board, legend } from "./boards.js";
import { button, controls, element, isPressed, listed, press, statusLine, toggle, turnOff } from "./dom.js";
/** @import { Data, Outcome } from "./dom.js" */

/** @type {Record<Outcome, Outcome>} */
const FLIPPED = { win: "loss", loss: "win", draw: "draw", unknown: "unknown" };

/** @param {Data} data */
export function playView(data) {
  const { labels, moves, outcomes, verbs, verdicts } = data;
  let youStart = true;
  let line = [data.start];
  const here = () => line[line.length - 1];
  /** @param {number} index Of a position in the line. */
  const isYours = (index) => (index % 2 === 0) === youStart;
  /** @type {(from: number) => string} */
  const goodMoves = (from) => {
    const good = moves[from].filter((_, index) => verdicts[from][index] === "g");
    return `${verbs[0]} ${listed(good.map((next) => labels[next]), "or")}`;
  };

  const status = statusLine();
  const history = element("p", { class: "history" });
  const key = legend(data);
  const field = board(data, move, true);
  const starters = [button("I start", () => restart(true)), button("Machine starts", () => restart(false))];
  const undo = button("Undo", () => {
    line = line.slice(0, isYours(line.length - 1) ? -2 : -1);
    render();
  });
  const hints = toggle("Hints", render);

  /** @param {boolean} you */
  function restart(you) {
    [youStart, line] = [you, [data.start]];
    reply();
  }

  /** @param {number} position */
  function move(position) {
    if (!moves[here()].includes(position)) return;
    line.push(position);
    reply();
  }

  function reply() {
    if (!isYours(line.length - 1) && moves[here()].length) line.push(data.best[here()]);
    render();
  }

  function result() {
    const yours = isYours(line.length - 1) ? outcomes[here()] : FLIPPED[outcomes[here()]];
    if (yours === "win") return "You win!";
    const played = line.slice(1).map((to, index) => ({ number: index + 1, from: line[index], to }));
    /** @param {string} letter */
    const judged = (letter) => played.filter(({ number, from, to }) => isYours(number - 1) && verdicts[from][moves[from].indexOf(to)] === letter);
    const remarks = judged("b").map(({ number, from, to }) => `Move ${number} threw away the ${outcomes[from]}: you went from ${labels[from]} to ${labels[to]}, when you could ${goodMoves(from)}.`);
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

  function render() {
    const [offered, visited, hinting] = [new Set(moves[here()]), new Set(line), isPressed(hints)];
    const told = line.map((position, index) => `${isYours(index - 1) ? `You ${verbs[0]}` : `The machine ${verbs[1]}`} ${labels[position]}.`);
    const latest = line.length > 1 ? told.slice(1).slice(-2) : [`The game starts at ${labels[data.start]}.`];
    const repeats = visited.size < line.length ? ["Play has repeated itself; endless play is a draw."] : [];
    const prompt = offered.size ? [...repeats, "Your move.", ...(hinting ? [hint()] : [])] : [result()];
    status.textContent = [...latest, ...prompt].join(" ");
    history.textContent = line.length > 1 ? `So far: ${line.map((position) => labels[position]).join(" → ")}` : "";
    key.hidden = !hinting;
    starters.forEach((starter, index) => press(starter, (index === 0) === youStart));
    turnOff(undo, line.length <= (youStart ? 1 : 2));
    field.paint(
      (position) => ({
        outcome: hinting ? outcomes[position] : undefined,
        offered: offered.has(position),
        current: position === here(),
        visited: visited.has(position),
      }),
      moves[here()],
    );
  }

  render();
  return [controls(...starters, undo, button("Restart", () => restart(youStart)), hints), status, field.node, key, history];
}
