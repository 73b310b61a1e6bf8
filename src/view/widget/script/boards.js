// The boards made of buttons, and the choice of board for a game.
import { button, element, pickButton, roving, turnOff } from "./dom.js";
import { gridBoard } from "./grid.js";
import { thumbnail } from "./picture.js";
import { treeBoard } from "./tree.js";
/** @import { Data, Look } from "./data.js" */

/** @typedef {Look & { position: number, pick: () => void }} Entry */

/**
 * @typedef {object} Manner
 * @property {boolean} onlyOffered Whether only legal moves can be picked.
 * @property {boolean} repeats Whether the buttons keep their places, and may be tapped quickly.
 */

const MOST_LISTED = 200;

/**
 * Buttons for some positions or moves.
 * @param {Data} data
 * @param {string} kind
 * @param {Manner} manner
 */
export function buttonBoard(data, kind, { onlyOffered, repeats }) {
  const node = element("div", { class: kind, role: "group", "aria-label": "Positions", tabindex: -1 });
  const rove = roving(node, repeats);
  /** @type {Entry[]} */
  let entries = [];
  /** @type {HTMLButtonElement[]} */
  let cells = [];
  /** @type {(entry: Entry) => string} */
  const textOf = (entry) => entry.name ?? data.labels[entry.position];

  /** @param {Entry[]} next */
  function show(next) {
    const before = /** @type {HTMLButtonElement} */ (node.querySelector(":focus"));
    const isSame = next.length === entries.length && next.every((entry, index) => repeats || entry.position === entries[index].position);
    entries = next;
    if (!isSame) rebuild(Boolean(before));
    cells.forEach((cell, index) => dress(cell, entries[index]));
    // Scrolls the board alone; scrollIntoView would move the notebook too.
    const action = /** @type {HTMLElement | null} */ (node.querySelector(".current") ?? node.querySelector(".fresh"));
    const depth = action ? action.offsetTop - node.scrollTop : 0;
    if (depth < 0 || depth > node.clientHeight * 0.75) node.scrollTop += depth - node.clientHeight / 3;
    rove(before, Boolean(before));
  }

  /** @param {boolean} hasFocus */
  function rebuild(hasFocus) {
    // Park the focus, or it would fall to the notebook along with the old buttons.
    if (hasFocus) node.focus({ preventScroll: true });
    const listing = kind === "line" ? entries : entries.slice(0, MOST_LISTED);
    cells = listing.map((_, index) => pickButton(() => entries[index].pick(), repeats));
    node.replaceChildren(...cells);
    if (listing.length === entries.length) return;
    const menu = element("select", { "aria-label": "More positions" });
    for (const entry of entries.slice(MOST_LISTED)) menu.append(element("option", {}, textOf(entry)));
    const pick = button("Pick", () => entries[MOST_LISTED + menu.selectedIndex].pick());
    node.append(element("span", {}, `${entries.length - MOST_LISTED} more: `, menu, " ", pick));
  }

  /**
   * @param {HTMLButtonElement} cell
   * @param {Entry} entry
   */
  function dress(cell, entry) {
    const { mark, mover, offered, fresh, current, visited } = entry;
    cell.className = mark?.tone ?? "";
    for (const [flag, on] of Object.entries({ offered, fresh, current, visited })) cell.classList.toggle(flag, Boolean(on));
    const isDrawn = entry.name === undefined && data.pictures.length > 0;
    const face = isDrawn ? thumbnail(data.pictures[entry.position]) : element("b", {}, textOf(entry) || "(empty)");
    cell.replaceChildren(face, element("small", {}, [mover && `${mover} to move`, mark?.badge].filter(Boolean).join(": ")));
    cell.setAttribute("aria-label", textOf(entry) + (mover ? `, ${mover} to move` : "") + (mark ? `: ${mark.meaning}` : ""));
    cell.setAttribute("aria-current", String(Boolean(current)));
    turnOff(cell, onlyOffered && !offered);
  }
  return { node, show };
}

/**
 * @param {Data} data
 * @param {(position: number) => void} pick
 * @param {Manner} manner
 */
export function board(data, pick, manner) {
  const { layout } = data;
  const grid = layout.kind === "grid" ? gridBoard(data, layout, pick) : undefined;
  const figure = layout.kind === "tree" ? treeBoard(data, layout, pick) : grid;
  const buttons = buttonBoard(data, layout.kind === "line" ? "line" : "list", manner);
  /**
   * @param {(position: number) => Look} look
   * @param {Entry[]} listing What to offer as buttons where the board cannot show everything so.
   */
  const paint = (look, listing) => {
    figure?.paint(look);
    if (layout.kind !== "line") buttons.show(listing);
    else buttons.show(layout.order.map((position) => ({ ...look(position), position, pick: () => pick(position) })));
  };
  return { figure: figure?.node, buttons: buttons.node, paint, grid };
}

/** @param {Data} data */
export function legend(data) {
  const entries = data.legend.map(({ tone, badge, meaning }) => element("span", {}, element("i", { class: tone }, badge), ` ${meaning}`));
  const lines = [["good", "chosen"], ["tied", "just as good"]].filter(([kind]) => kind === "good" || data.moveNotes.some((note) => note.verdict === kind));
  const ofTree = lines.map(([kind, meaning]) => element("span", {}, element("i", { class: `stroke ${kind}` }), ` ${meaning}`));
  return element("p", { class: "legend" }, ...(data.layout.kind === "tree" ? ofTree : entries));
}
