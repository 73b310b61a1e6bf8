// The backward pass, a step at a time.
import { board, legend } from "./boards.js";
import { FOR_MOVER, LETTERS, autoplay, button, controls, element, isPressed, statusLine, toggle, turnOff } from "./dom.js";
/** @import { Data } from "./dom.js" */

/** @type {(text: string) => string} */
const bare = (text) => text.replace(/[\s,;()[\]{}]+/g, " ").replace("−", "-").trim().toLowerCase();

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
  const check = () => judge((position) => bare(labels[position]) === bare(guess.value), guess.value.trim() || "that");
  const question = controls(element("label", {}, "Your answer ", guess), button("Check", check), button("Show me", () => go(shown + 1)));
  guess.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    check();
  });
  slider.addEventListener("input", byHand(() => (isPressed(quiz) && Number(slider.value) > shown ? forward() : go(Number(slider.value)))));

  /**
   * @param {number} step
   * @param {string} [praise]
   */
  function go(step, praise = "") {
    if (question.matches(":focus-within")) next.focus();
    [shown, asking, selected] = [Math.min(step, steps.length), false, undefined];
    render(shown ? praise + steps[shown - 1].reason : "Nothing is decided yet. Start at the finish and work backwards.");
  }

  function forward() {
    if (!isPressed(quiz) || !shown || shown === steps.length || !answers().length) return go(shown + 1);
    [asking, guess.value] = [true, ""];
    render(`Which ${data.quarry} comes next? Pick it or type it.`);
    guess.focus();
  }

  /**
   * @param {(position: number) => boolean} isMeant
   * @param {string} name
   */
  function judge(isMeant, name) {
    if (answers().some(isMeant)) go(shown + 1, "Right! ");
    else render(`No, the next ${data.quarry} is not ${name}. Try again.`);
  }

  /** @param {number} position */
  function pick(position) {
    if (asking && !known(position)) return judge((answer) => answer === position, labels[position]);
    selected = position;
    render(status.textContent ?? "");
  }

  /** @param {number} position */
  function describe(position) {
    const outcome = known(position);
    if (!outcome) return `${labels[position]} is not decided yet.`;
    const moves = data.moves[position].map((target) => {
      const worth = known(target);
      return `${labels[target]} (${worth ? LETTERS[worth] : "undecided"})`;
    });
    const more = moves.length > 40 ? `, and ${moves.length - 40} more` : "";
    return `At ${labels[position]}: ${FOR_MOVER[outcome]}. ${moves.length ? `Moves: ${moves.slice(0, 40).join(", ")}${more}.` : "No moves."}`;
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
    const offered = new Set(selected !== undefined && known(selected) ? data.moves[selected] : []);
    const fresh = shown && data.layout.kind === "list" ? steps[shown - 1].decided : [];
    field.paint(
      (position) => ({ outcome: known(position), fresh: decidedAt[position] === shown, current: position === selected, offered: offered.has(position) }),
      fresh,
    );
  }

  go(0);
  return [controls(back, next, auto.node, quiz, slider, counter), status, question, field.node, key, detail];
}
