// The backward pass, a step at a time.
import { board, legend } from "./boards.js";
import { FOR_MOVER, LETTERS, autoplay, button, controls, element, isPressed, onEnter, statusLine, toggle, turnOff } from "./dom.js";
import { namesOnly } from "./quiz.js";
/** @import { Data } from "./dom.js" */

const MOST_CANDIDATES = 8;

/** @param {Data} data */
export function revealView(data) {
  const { steps, labels, outcomes } = data;
  const decidedAt = labels.map(() => 0);
  steps.forEach((step, index) => step.decided.forEach((position) => (decidedAt[position] = index + 1)));
  let shown = 0;
  let asking = false;
  /** @type {number | undefined} */
  let selected;
  /** @param {number} position */
  const known = (position) => (decidedAt[position] <= shown ? outcomes[position] : undefined);
  const answers = () => steps[shown].decided.filter((position) => outcomes[position] === "loss");

  const status = statusLine();
  const detail = element("p", { class: "detail", "aria-live": "polite" });
  const field = board(data, pick, false);
  const key = legend(data);
  const counter = element("span", { class: "counter" });
  const slider = element("input", { type: "range", min: 0, max: steps.length, value: 0, "aria-label": "Step" });
  const auto = autoplay("Autoplay", 1800, () => {
    forward();
    return !asking && shown < steps.length;
  });
  /** @type {(action: () => void) => () => void} */
  const byHand = (action) => () => {
    auto.stop();
    action();
  };
  const back = button("Back", byHand(() => go(asking ? shown : shown - 1)));
  const next = button("Next", byHand(forward));
  const quiz = toggle("Quiz", byHand(() => go(shown)));
  const guess = element("input", { type: "text", size: 8 });
  const check = () => judge(namesOnly(guess.value, answers().map((position) => labels[position])), guess.value.trim() || "that");
  const question = controls(element("label", {}, "Your answer ", guess), button("Check", check), button("Show me", () => go(shown + 1)));
  onEnter(guess, check);
  slider.addEventListener("input", byHand(() => (isPressed(quiz) && Number(slider.value) > shown ? forward() : go(Number(slider.value)))));

  /**
   * @param {number} step
   * @param {string} [praise]
   */
  function go(step, praise = "") {
    if (question.matches(":focus-within")) next.focus();
    [shown, asking, selected] = [Math.min(step, steps.length), false, undefined];
    const ending = shown === steps.length ? ` ${data.verdict}` : "";
    render(shown ? praise + steps[shown - 1].reason + ending : "Nothing is decided yet. Start at the finish and work backwards.");
  }

  function forward() {
    if (asking && guess.value.trim()) return check();
    if (!isPressed(quiz) || !shown || shown === steps.length || !answers().length) return go(shown + 1);
    [asking, guess.value] = [true, ""];
    render(`Which ${data.quarry} comes next? Pick it or type it.`);
    guess.focus();
  }

  /**
   * @param {boolean} isRight
   * @param {string} name
   */
  function judge(isRight, name) {
    if (isRight) go(shown + 1, "Right! ");
    else render(`No, the next ${data.quarry} is not ${name}. Try again.`);
  }

  /** @param {number} position */
  function pick(position) {
    if (asking && !known(position)) return judge(answers().includes(position), labels[position]);
    selected = position;
    render(status.textContent ?? "");
  }

  /** @param {number} position */
  function describe(position) {
    const outcome = known(position);
    if (!outcome) return `${labels[position]} is not decided yet.`;
    if (data.points.length && data.layout.kind === "grid") {
      const [first, second] = data.players;
      const { cells, ticks } = data.layout;
      const [a, b] = cells[position].map((offset, axis) => ticks[axis][offset]);
      return `${first} has ${a} and ${second} has ${b}. ${second} falls to ${data.points[position]}, and ${outcome === "win" ? first : second} wins.`;
    }
    const none = outcome === "unknown" ? "Not explored." : "No moves.";
    const moves = data.moves[position].map((target, index) => {
      const worth = known(target);
      return `${data.names[data.moveNames[position]?.[index]] ?? labels[target]} (${worth ? LETTERS[worth] : "undecided"})`;
    });
    const more = moves.length > 40 ? `, and ${moves.length - 40} more` : "";
    return `At ${labels[position]}: ${FOR_MOVER[outcome]}. ${moves.length ? `Moves: ${moves.slice(0, 40).join(", ")}${more}.` : none}`;
  }

  /** For a game with no line or grid: the quiz's candidates, then all that is decided, newest first. */
  function listing() {
    const decided = steps.slice(0, shown).reverse().flatMap((step) => step.decided);
    if (!asking) return decided;
    const decoys = steps.slice(shown, shown + 2).flatMap((step) => step.decided).filter((position) => outcomes[position] !== "loss");
    return [...[answers()[0], ...decoys].slice(0, MOST_CANDIDATES).sort((a, b) => a - b), ...decided];
  }

  /** @param {string} message */
  function render(message) {
    status.textContent = message;
    detail.textContent = selected === undefined ? (shown ? "Pick a decided position to see its moves." : "") : describe(selected);
    counter.textContent = shown === steps.length ? `Step ${shown}: done` : `Step ${shown}`;
    slider.value = String(shown);
    [question.hidden, key.hidden] = [!asking, !shown];
    turnOff(back, !shown);
    turnOff(next, shown === steps.length);
    const offered = new Set(selected !== undefined && known(selected) && !data.points.length ? data.moves[selected] : []);
    field.paint(
      (position) => ({ outcome: known(position), fresh: decidedAt[position] === shown, current: position === selected, offered: offered.has(position) }),
      data.layout.kind === "list" ? listing() : [],
    );
  }

  go(0);
  return [controls(back, next, auto.node, quiz, slider, counter), status, question, field.node, key, detail];
}
