// The boards made of buttons, and the choice of board for a game.
import { FOR_MOVER, LETTERS, button, element, turnOff } from "./dom.js";
import { gridBoard } from "./grid.js";
/** @import { Data, Look, Outcome } from "./dom.js" */

const MOST_LISTED = 200;

/**
 * Buttons for some positions. One of them is in the tab order, and the arrow keys reach the rest.
 * @param {Data} data
 * @param {string} kind
 * @param {(position: number) => void} pick
 */
export function buttonBoard(data, kind, pick) {
  const node = element("div", { class: kind, role: "group", "aria-label": "Positions", tabindex: -1 });
  /** @type {Map<number, HTMLButtonElement>} */
  const cells = new Map();
  /** @type {HTMLButtonElement[]} */
  let usable = [];
  /** @param {HTMLButtonElement | undefined} cell */
  const rove = (cell) => cells.forEach((other) => (other.tabIndex = other === cell ? 0 : -1));
  const focused = () => /** @type {HTMLButtonElement} */ (node.querySelector(":focus"));
  node.addEventListener("keydown", (event) => {
    const at = usable.indexOf(focused());
    const next = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: usable.length - 1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    if (!usable[next]) return;
    rove(usable[next]);
    usable[next].focus();
  });

  /**
   * @param {number[]} positions
   * @param {(position: number) => Look} look
   * @param {boolean} onlyOffered Whether only legal moves can be picked.
   */
  function show(positions, look, onlyOffered) {
    const before = focused();
    const listing = kind === "line" ? positions : positions.slice(0, MOST_LISTED);
    if (String([...cells.keys()]) !== String(listing)) {
      // Park the focus, or it would fall to the notebook along with the old buttons.
      if (before) node.focus({ preventScroll: true });
      cells.clear();
      for (const position of listing) cells.set(position, button("", () => pick(position)));
      node.replaceChildren(...cells.values());
      if (listing.length < positions.length) node.append(overflow(positions.slice(MOST_LISTED)));
    }
    usable = [];
    for (const [position, cell] of cells) {
      const { outcome, ...flags } = look(position);
      cell.className = [outcome ?? "", ...Object.entries(flags).flatMap(([name, on]) => (on ? [name] : []))].join(" ");
      cell.replaceChildren(element("b", {}, data.labels[position] || "(empty)"), element("small", {}, outcome ? LETTERS[outcome] : ""));
      cell.setAttribute("aria-label", data.labels[position] + (outcome ? `: ${FOR_MOVER[outcome]}` : ""));
      cell.setAttribute("aria-current", String(Boolean(flags.current)));
      turnOff(cell, onlyOffered && !flags.offered);
      if (!onlyOffered || flags.offered) usable.push(cell);
    }
    // Scrolls the board alone; scrollIntoView would move the notebook too.
    const action = /** @type {HTMLElement | null} */ (node.querySelector(".current") ?? node.querySelector(".fresh"));
    const depth = action ? action.offsetTop - node.scrollTop : 0;
    if (depth < 0 || depth > node.clientHeight * 0.75) node.scrollTop += depth - node.clientHeight / 3;
    const keeper = usable.includes(before) ? before : usable[0];
    rove(keeper);
    if (before) keeper?.focus({ preventScroll: true });
  }

  /** @param {number[]} rest */
  function overflow(rest) {
    const options = rest.map((position) => element("option", { value: position }, data.labels[position]));
    const menu = element("select", { "aria-label": "More positions" });
    options.forEach((option) => menu.append(option));
    return element("span", {}, `${rest.length} more: `, menu, " ", button("Pick", () => pick(Number(menu.value))));
  }
  return { node, show };
}

/**
 * @param {Data} data
 * @param {(position: number) => void} pick
 * @param {boolean} onlyOffered
 */
export function board(data, pick, onlyOffered) {
  const { layout } = data;
  const grid = layout.kind === "grid" ? gridBoard(data, layout, pick) : undefined;
  const buttons = buttonBoard(data, layout.kind === "line" ? "line" : "list", pick);
  const inOrder = () => [...data.labels.keys()].sort((a, b) => Number(BigInt(data.labels[a]) - BigInt(data.labels[b])));
  const line = layout.kind === "line" ? inOrder() : undefined;
  /**
   * @param {(position: number) => Look} look
   * @param {number[]} listing What to offer as buttons where the board cannot show everything so.
   */
  const paint = (look, listing) => {
    grid?.paint(look);
    buttons.show(line ?? listing, look, onlyOffered);
  };
  return { node: element("div", { class: "board" }, ...(grid ? [grid.node] : []), buttons.node), paint };
}

/**
 * @param {Data} data
 * @param {Partial<Record<Outcome, string>>} [wording]
 */
export function legend(data, wording = FOR_MOVER) {
  const outcomes = /** @type {Outcome[]} */ (Object.keys(wording)).filter((outcome) => data.outcomes.includes(outcome));
  const entry = (/** @type {Outcome} */ outcome) => element("span", {}, element("i", { class: outcome }, LETTERS[outcome]), ` ${wording[outcome]}`);
  return element("p", { class: "legend" }, ...outcomes.map(entry));
}
