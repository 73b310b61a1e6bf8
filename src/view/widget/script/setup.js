// What surrounds a game: who sits where, where it starts, and the record to hand in.
import { button, controls, element, isPressed, onEnter, press, toggle } from "./dom.js";
import { bare } from "./quiz.js";
/** @import { Data } from "./data.js" */

/**
 * Two seats have a button for each way to fill them. Of more, each is turned on or off.
 * @param {Data} data
 * @param {(people: number[]) => void} seated
 */
export function seatButtons({ sides, isWhole }, seated) {
  let people = [0];
  /** @type {(player: number) => number[]} */
  const toggled = (player) => (people.includes(player) ? people.filter((other) => other !== player) : [...people, player]);
  const areToggles = isWhole && sides.length > 2;
  const own = sides.map((side, player) => button(side.button, () => seated(areToggles ? toggled(player) : [player])));
  const all = button(sides.length === 2 ? "Two people" : "All people", () => seated([...sides.keys()]));
  const tooLarge = element("small", {}, "This game is too large for a page to let people play each other.");
  return {
    nodes: sides.length === 1 ? [] : [...own, isWhole ? all : tooLarge],
    show(/** @type {number[]} */ now) {
      people = now;
      own.forEach((node, player) => press(node, people.includes(player) && (areToggles || people.length === 1)));
      press(all, people.length === sides.length);
    },
  };
}

/**
 * @param {Data} data
 * @param {() => number} here
 * @param {(position: number) => void} begin
 * @param {() => void} toggled
 * @param {(typed: string) => number | undefined} [locate] For a game whose positions are not all in the data.
 */
export function startChooser(data, here, begin, toggled, locate) {
  const starts = [...data.labels.keys()].filter((position) => data.labels[position] && data.moves[position].length);
  const typed = element("input", { type: "text", size: 12 });
  const complaint = element("p", { role: "alert" });
  const opener = toggle("Change start", () => {
    node.hidden = !isPressed(opener);
    typed.value = data.labels[here()] || data.labels[data.start];
    complaint.textContent = "";
    toggled();
  });

  /** @param {number | undefined} position */
  function pick(position) {
    if (position === undefined || !data.moves[position].length) {
      complaint.textContent = `Play cannot start there. Give a position with a move to make, such as ${data.labels[starts.at(-1) ?? 0]}.`;
      return;
    }
    if (node.matches(":focus-within")) opener.focus();
    press(opener, false);
    node.hidden = true;
    begin(position);
  }

  /** The name of a stage may be left out. The position in hand comes first, since others may look like it. */
  function pickTyped() {
    /** @type {(label: string) => boolean} */
    const fits = (label) => [label, label.replace(/^[^(]+/, "")].some((form) => form && bare(form) === bare(typed.value));
    pick(locate ? locate(typed.value) : [here(), ...starts].find((position) => fits(data.labels[position])));
  }

  onEnter(typed, pickTyped);
  const advice = data.layout.kind === "list" ? "Type a position, or play up to it first." : "Type a position, or pick it below.";
  const fields = [element("label", {}, "Start at ", typed), button("Start", pickTyped), button("Usual start", () => pick(data.start))];
  const node = element("div", { class: "start", hidden: "" }, controls(...fields, element("small", {}, advice)), complaint);
  const isOffered = data.isWhole && (locate || starts.length > 1) && starts.includes(data.start);
  return { node, opener: isOffered ? [opener] : [], isOpen: () => isPressed(opener), pick };
}

export function recordBox() {
  const text = element("input", { type: "text", readonly: "", "aria-label": "The record of this game" });
  const outcome = element("small", { role: "status" });
  const copy = button("Copy record", async () => {
    text.select();
    // A frame in another site may be refused the clipboard.
    const isCopied = await navigator.clipboard?.writeText(text.value).then(() => true, () => false);
    outcome.textContent = isCopied ? "Copied." : "It is selected, for you to copy.";
  });
  const node = element("div", { class: "controls record" }, text, copy, outcome);
  return {
    node,
    show(/** @type {string} */ record) {
      text.value = record;
      outcome.textContent = "";
      node.hidden = !record;
    },
  };
}
