// What the views share. The files here are joined into one scope, so keep each import on one line.

/**
 * @typedef {"win" | "loss" | "draw" | "unknown"} Outcome
 * @typedef {{ kind: "grid", names: string[], ticks: string[][], cells: number[][] }} GridLayout
 * @typedef {object} Data A solved game. Positions are indices; the first `rows` are the table's.
 * @property {"play" | "duel" | "reveal"} view
 * @property {string} title
 * @property {string} rules
 * @property {string} style
 * @property {number} rows
 * @property {number} start
 * @property {string[]} labels
 * @property {Outcome[]} outcomes For the player to move.
 * @property {number[][]} moves
 * @property {GridLayout | { kind: "line" } | { kind: "list" }} layout
 * @property {number[]} best Only in play.
 * @property {string[]} verdicts Only in play. A letter a move: good, already lost, a blunder, or unknown.
 * @property {string[]} verbs Only in play.
 * @property {string[]} points Only in a duel.
 * @property {{ reason: string, decided: number[] }[]} steps Only in reveal.
 * @property {string} quarry Only in reveal.
 */

/**
 * @typedef {object} Look How a board shows one position.
 * @property {Outcome} [outcome] Left out while it is a secret.
 * @property {boolean} [offered] It is a legal move.
 * @property {boolean} [fresh] It was just decided.
 * @property {boolean} [current]
 * @property {boolean} [visited]
 */

/** @type {Record<Outcome, string>} */
export const LETTERS = { win: "W", loss: "L", draw: "D", unknown: "?" };

/** @type {Record<Outcome, string>} */
export const FOR_MOVER = {
  win: "the player to move wins",
  loss: "the player to move loses",
  draw: "a draw",
  unknown: "unknown",
};

/**
 * @template {Element} E
 * @param {E} node
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children Strings become text, never markup.
 */
export function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} text
 * @param {() => void} action
 */
export function button(text, action) {
  const node = element("button", { type: "button" }, text);
  node.addEventListener("click", () => isOff(node) || action());
  return node;
}

/**
 * @param {string} text
 * @param {() => void} changed
 */
export function toggle(text, changed) {
  const node = button(text, () => {
    press(node, !isPressed(node));
    changed();
  });
  press(node, false);
  return node;
}

/** @type {(node: Element, pressed: boolean) => void} */
export const press = (node, pressed) => node.setAttribute("aria-pressed", String(pressed));

/** @type {(node: Element) => boolean} */
export const isPressed = (node) => node.getAttribute("aria-pressed") === "true";

// A truly disabled button drops the focus, and the next key would reach the notebook.
/** @type {(node: Element, off: boolean) => void} */
export const turnOff = (node, off) => node.setAttribute("aria-disabled", String(off));

/** @type {(node: Element) => boolean} */
export const isOff = (node) => node.getAttribute("aria-disabled") === "true";

/** @type {(...controls: (Node | string)[]) => HTMLElement} */
export const controls = (...children) => element("div", { class: "controls" }, ...children);

export const statusLine = () => element("p", { class: "status", role: "status" });

/**
 * A button that calls `advance` every so often, until it returns false or the widget is removed.
 * @param {string} text
 * @param {number} milliseconds
 * @param {() => boolean} advance
 */
export function autoplay(text, milliseconds, advance) {
  let timer = 0;
  const stop = () => {
    clearTimeout(timer);
    press(node, false);
  };
  const tick = () => {
    if (node.isConnected && advance()) timer = setTimeout(tick, milliseconds);
    else stop();
  };
  const node = toggle(text, () => (isPressed(node) ? tick() : stop()));
  const start = () => {
    stop();
    press(node, true);
    timer = setTimeout(tick, milliseconds);
  };
  return { node, start, stop };
}

/**
 * @param {string[]} items
 * @param {string} conjunction
 */
export function listed(items, conjunction) {
  const shown = items.length > 8 ? [...items.slice(0, 7), `${items.length - 7} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}` : shown.join("");
}
