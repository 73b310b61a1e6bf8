// The backward pass, a step at a time.
import { board, legend } from "./boards.js";
import { completed, noteAt, noteOn, wordsAt } from "./data.js";
import { autoplay, button, controls, element, isPressed, onEnter, statusLine, toggle, turnOff } from "./dom.js";
import { namesOnly } from "./quiz.js";
/** @import { Data, Pick, Quiz } from "./data.js" */

const MOST_MOVES_TOLD = 40;

/** @param {Data} data */
export function revealView(data) {
  const { steps, labels } = data;
  const decidedAt = labels.map(() => 0);
  steps.forEach((step, index) => step.decided.forEach((position) => (decidedAt[position] = index + 1)));
  let shown = 0;
  /** @type {Quiz | undefined} */
  let asking;
  /** @type {number | undefined} */
  let selected;
  /** @param {number} position */
  const known = (position) => (decidedAt[position] <= shown ? noteAt(data, position).mark : undefined);
  /** @type {(pick: Pick) => string} */
  const nameOf = ({ name, position }) => name ?? labels[position];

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
  const check = () => judge(namesOnly(guess.value, asking?.answers.map(nameOf) ?? []), guess.value.trim() || "that");
  const question = controls(element("label", {}, "Your answer ", guess), button("Check", check), button("Show me", () => go(shown + 1)));
  onEnter(guess, check);
  slider.addEventListener("input", byHand(() => (isPressed(quiz) && Number(slider.value) > shown ? forward() : go(Number(slider.value)))));

  /**
   * @param {number} step
   * @param {string} [praise]
   */
  function go(step, praise = "") {
    if (question.matches(":focus-within")) next.focus();
    shown = Math.min(step, steps.length);
    asking = undefined;
    selected = undefined;
    const ending = shown === steps.length ? ` ${data.conclusion}` : "";
    render(shown ? praise + steps[shown - 1].reason + ending : "Nothing is decided yet. Start at the finish and work backwards.");
  }

  function forward() {
    if (asking && guess.value.trim()) return check();
    asking = isPressed(quiz) ? steps[shown]?.quiz : undefined;
    if (!asking) return go(shown + 1);
    guess.value = "";
    selected = undefined;
    render(asking.question);
    guess.focus();
  }

  /**
   * @param {boolean} isRight
   * @param {string} name
   */
  function judge(isRight, name) {
    if (isRight) go(shown + 1, "Right! ");
    else render(completed(asking?.refusal ?? "", { guess: name }));
  }

  /** @param {number} position */
  function pick(position) {
    const candidate = asking?.candidates.find((each) => each.position === position);
    const isGuess = candidate || (!known(position) && data.layout.kind !== "tree");
    if (asking && isGuess) return judge(asking.answers.some((answer) => answer.position === position), nameOf(candidate ?? { position }));
    selected = position;
    render(status.textContent ?? "");
  }

  /** @param {number} position */
  function describe(position) {
    const mark = known(position);
    if (!mark) return `${labels[position]} is not decided yet.`;
    const notes = data.moves[position].map((_, move) => noteOn(data, position, move));
    const told = data.moves[position].map((to, move) => `${notes[move].name ?? labels[to]} (${known(to)?.badge ?? "undecided"})`);
    const more = told.length > MOST_MOVES_TOLD ? [`and ${told.length - MOST_MOVES_TOLD} more`] : [];
    const words = wordsAt(data, { position, isSwapped: false });
    return completed(noteAt(data, position).detail, {
      ...words,
      position: labels[position],
      meaning: mark.meaning,
      moves: [...told.slice(0, MOST_MOVES_TOLD), ...more].join(", "),
      commentary: completed(notes[0]?.commentary ?? "", words),
    });
  }

  /** The quiz's candidates; then, where there is no figure to show it, all that is decided, newest first. */
  function listing() {
    const decided = data.layout.kind === "list" ? steps.slice(0, shown).reverse().flatMap((step) => step.decided) : [];
    return [...(asking?.candidates ?? []), ...decided.map((position) => ({ position }))];
  }

  /** @param {string} message */
  function render(message) {
    status.textContent = message;
    detail.textContent = selected === undefined ? (shown ? "Pick a decided position to see its moves." : "") : describe(selected);
    counter.textContent = shown === steps.length ? `Step ${shown}: done` : `Step ${shown}`;
    slider.value = String(shown);
    question.hidden = !asking;
    key.hidden = !shown;
    turnOff(back, !shown);
    turnOff(next, shown === steps.length);
    // A move that has a commentary changes the seats, so its target is not where the grid would put it.
    const targets = selected !== undefined && known(selected) ? data.moves[selected] : [];
    const offered = new Set(targets.filter((_, move) => !noteOn(data, selected ?? 0, move).commentary));
    const current = selected ?? (asking && data.layout.kind === "tree" ? steps[shown].decided[0] : undefined);
    /** @param {number} position */
    const look = (position) => ({ mark: known(position), fresh: decidedAt[position] === shown, current: position === current, offered: offered.has(position) });
    field.paint(look, listing().map((entry) => ({ ...look(entry.position), ...(asking && { fresh: false }), ...entry, pick: () => pick(entry.position) })));
  }

  go(0);
  return [controls(back, next, auto.node, quiz, slider, counter), status, question, field.node, key, detail];
}
