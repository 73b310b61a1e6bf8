// The boards made of buttons, and the choice of board for a game.
import { FOR_MOVER, LETTERS, button, element, pickButton, roving, turnOff } from "./dom.js";
import { gridBoard } from "./grid.js";
import { thumbnail } from "./picture.js";
/** @import { Data, Look, Outcome } from "./dom.js" */

const MOST_LISTED = 200;

/**
 * Buttons for some positions.
 * @param {Data} data
 * @param {string} kind
 * @param {(position: number) => void} pick
 */
export function buttonBoard(data, kind, pick) {
  const node = element("div", { class: kind, role: "group", "aria-label": "Positions", tabindex: -1 });
  /** @type {Map<number, HTMLButtonElement>} */
  const cells = new Map();
  const rove = roving(node);

  /**
   * @param {number[]} positions
   * @param {(position: number) => Look} look
   * @param {boolean} onlyOffered Whether only legal moves can be picked.
   */
  function show(positions, look, onlyOffered) {
    const before = /** @type {HTMLButtonElement} */ (node.querySelector(":focus"));
    const listing = kind === "line" ? positions : positions.slice(0, MOST_LISTED);
    if (String([...cells.keys()]) !== String(listing)) {
      // Park the focus, or it would fall to the notebook along with the old buttons.
      if (before) node.focus({ preventScroll: true });
      cells.clear();
      for (const position of listing) cells.set(position, pickButton(() => pick(position)));
      node.replaceChildren(...cells.values());
      if (listing.length < positions.length) node.append(overflow(positions.slice(MOST_LISTED), look));
    }
    for (const [position, cell] of cells) {
      const { outcome, name, ...flags } = look(position);
      cell.className = [outcome ?? "", ...Object.entries(flags).flatMap(([flag, on]) => (on ? [flag] : []))].join(" ");
      const text = name ?? data.labels[position];
      const face = name === undefined && data.pictures.length ? thumbnail(data.pictures[position]) : element("b", {}, text || "(empty)");
      cell.replaceChildren(face, element("small", {}, outcome ? LETTERS[outcome] : ""));
      cell.setAttribute("aria-label", text + (outcome ? `: ${FOR_MOVER[outcome]}` : ""));
      cell.setAttribute("aria-current", String(Boolean(flags.current)));
      turnOff(cell, onlyOffered && !flags.offered);
    }
    // Scrolls the board alone; scrollIntoView would move the notebook too.
    const action = /** @type {HTMLElement | null} */ (node.querySelector(".current") ?? node.querySelector(".fresh"));
    const depth = action ? action.offsetTop - node.scrollTop : 0;
    if (depth < 0 || depth > node.clientHeight * 0.75) node.scrollTop += depth - node.clientHeight / 3;
    rove(before, Boolean(before));
  }

  /**
   * @param {number[]} rest
   * @param {(position: number) => Look} look
   */
  function overflow(rest, look) {
    const options = rest.map((position) => element("option", { value: position }, look(position).name ?? data.labels[position]));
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
 * @param {HTMLElement[]} [between] Goes under any grid and above the buttons, in sight of both.
 */
export function board(data, pick, onlyOffered, between = []) {
  const { layout } = data;
  const grid = layout.kind === "grid" ? gridBoard(data, layout, pick) : undefined;
  const buttons = buttonBoard(data, layout.kind === "line" ? "line" : "list", pick);
  const line = layout.kind === "line" ? layout.order : undefined;
  /**
   * @param {(position: number) => Look} look
   * @param {number[]} listing What to offer as buttons where the board cannot show everything so.
   */
  const paint = (look, listing) => {
    grid?.paint(look);
    buttons.show(line ?? listing, look, onlyOffered);
  };
  return { node: element("div", { class: "board" }, ...(grid ? [grid.node] : []), ...between, buttons.node), paint, grid };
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
