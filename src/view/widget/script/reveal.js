// The backward pass, a step at a time.
import { board, legend } from "./boards.js";
import { completed, noteAt, noteOn, wordsAt } from "./data.js";
import { autoplay, button, controls, element, isPressed, onEnter, statusLine, toggle, turnOff } from "./dom.js";
import { thumbnail } from "./picture.js";
import { namesOnly } from "./quiz.js";
/** @import { Data, Pick, Quiz } from "./data.js" */

const MOST_MOVES_TOLD = 40;
/** Stands on each side of the index of a position that a sentence shows as its picture. */
const PICTURED = "\ue000";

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
  let said = "";
  /** @param {number} position */
  const known = (position) => (decidedAt[position] <= shown ? noteAt(data, position).mark : undefined);
  /** @type {(pick: Pick) => string} */
  const nameOf = ({ name, position }) => name ?? labels[position];

  const status = statusLine();
  const detail = element("p", { class: "detail", "aria-live": "polite" });
  const field = board(data, pick, { onlyOffered: false, repeats: false });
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

  function check() {
    if (!asking) return;
    const typed = guess.value.trim();
    const isRight = namesOnly(typed, asking.answers.map(nameOf));
    const exists = isRight || namesOnly(typed, data.layout.kind === "tree" ? asking.candidates.map(nameOf) : labels);
    if (exists) judge(isRight, typed);
    else render(typed ? completed(asking.unheardOf, { guess: typed }) : asking.question);
  }

  /** @type {(position: number) => string} */
  const moverAt = (position) => data.players[data.movers[position]] ?? "";

  /**
   * A position as a sentence shows it.
   * @param {number} position
   */
  function shownAs(position) {
    const name = data.pictures.length && typeof data.pictures[position][0] !== "number" ? `${PICTURED}${position}${PICTURED}` : labels[position];
    return moverAt(position) ? `${name} (${moverAt(position)} to move)` : name;
  }

  /**
   * @param {HTMLElement} node
   * @param {string} sentence
   */
  function say(node, sentence) {
    /** @type {(position: number) => HTMLElement} */
    const pictured = (position) => element("span", { role: "img", "aria-label": labels[position] }, thumbnail(data.pictures[position]));
    node.replaceChildren(...sentence.split(PICTURED).map((piece, index) => (index % 2 && data.pictures[Number(piece)] ? pictured(Number(piece)) : piece)));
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
    const isGuess = candidate || (!known(position) && asking?.answers[0].name === undefined);
    if (asking && isGuess) return judge(asking.answers.some((answer) => answer.position === position), candidate?.name ?? shownAs(position));
    selected = position;
    render(said);
  }

  /** @param {number} position */
  function describe(position) {
    const mark = known(position);
    if (!mark) return `${shownAs(position)} is not decided yet.`;
    const notes = data.moves[position].map((_, move) => noteOn(data, position, move));
    // A move with a name is marked for whoever makes it, and a position for whoever must move there.
    /** @type {(to: number, move: number) => string} */
    const worth = (to, move) => (known(to) ? ((notes[move].name && notes[move].worth) ?? known(to)?.badge ?? "") : "undecided");
    const told = data.moves[position].map((to, move) => `${notes[move].name ?? labels[to]} (${worth(to, move).replace(/^\((.*)\)$/, "$1")})`);
    const more = told.length > MOST_MOVES_TOLD ? [`and ${told.length - MOST_MOVES_TOLD} more`] : [];
    const words = wordsAt(data, { position, isSwapped: false });
    return completed(noteAt(data, position).detail, {
      ...words,
      position: shownAs(position),
      meaning: mark.meaning,
      moves: [...told.slice(0, MOST_MOVES_TOLD), ...more].join(", "),
      commentary: completed(notes[0]?.commentary ?? "", words),
    });
  }

  /** The quiz's candidates; then, where there is no figure to show it, all that is decided, newest first. */
  function listing() {
    const decided = data.layout.kind === "list" ? steps.slice(0, shown).reverse().flatMap((step) => step.decided) : [];
    if (!shown && data.layout.kind === "list") decided.push(data.start);
    return [...(asking?.candidates ?? []), ...decided.map((position) => ({ position }))];
  }

  /** @param {string} message */
  function render(message) {
    said = message;
    say(status, message);
    say(detail, selected === undefined ? (shown ? "Pick a decided position to see its moves." : "") : describe(selected));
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
    const look = (position) => ({ mark: known(position), mover: moverAt(position), fresh: decidedAt[position] === shown, current: position === current, offered: offered.has(position) });
    field.paint(look, listing().map((entry) => ({ ...look(entry.position), ...(asking && { fresh: false }), ...entry, pick: () => pick(entry.position) })));
  }

  go(0);
  const figure = field.figure ?? [];
  const parts = data.layout.kind === "tree" ? [field.buttons, figure] : [figure, field.buttons];
  return [controls(back, next, auto.node, quiz, slider, counter), status, question, element("div", { class: "board" }, ...parts.flat()), key, detail];
}
