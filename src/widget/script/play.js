// A game against the solver's moves.
import { board, legend } from "./boards.js";
import { button, controls, element, isPressed, listed, press, statusLine, toggle, turnOff } from "./dom.js";
/** @import { Data, Outcome } from "./dom.js" */

/** @type {Record<Outcome, Outcome>} */
const FLIPPED = { win: "loss", loss: "win", draw: "draw", unknown: "unknown" };

/** @param {Data} data */
export function playView(data) {
  const { labels, moves, outcomes, verbs } = data;
  let youStart = true;
  let line = [data.start];
  const here = () => line[line.length - 1];
  /** @param {number} index Of a position in the line. */
  const isYours = (index) => (index % 2 === 0) === youStart;
  /** @type {(from: number) => string} */
  const goodMoves = (from) => {
    const good = moves[from].filter((next) => FLIPPED[outcomes[next]] === outcomes[from]);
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
    if (yours === "unknown") return "Play has left the part of the game that was solved.";
    const verdict = yours === "loss" ? "The machine wins." : "It is a tie.";
    const slips = line.slice(1).flatMap((next, index) => {
      const [from, after] = [line[index], FLIPPED[outcomes[next]]];
      const before = outcomes[from];
      if (!isYours(index) || before === after || before === "loss" || after === "unknown") return [];
      const better = before === "unknown" ? "" : `, when you could ${goodMoves(from)}`;
      return [`Move ${index + 1} threw away ${before === "unknown" ? "the game" : `the ${before}`}: you went from ${labels[from]} to ${labels[next]}${better}.`];
    });
    if (slips.length) return [verdict, ...slips].join(" ");
    return `${verdict} ${yours === "loss" ? "No move of yours was to blame: this side was lost from the start." : "You made no mistake."}`;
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
