// What the views share. The files here are joined into one scope, so keep each import on one line.

/**
 * @template {Element} E
 * @param {E} node
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children Strings become text, never markup.
 */
function filled(node, attributes, children) {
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

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
export const shape = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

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
 * A button that picks something. The second click of a double click would land on whatever took its place, unless
 * the button `repeats`.
 * @param {() => void} action
 */
export function pickButton(action, repeats = false) {
  const node = element("button", { type: "button" });
  node.addEventListener("click", (event) => isOff(node) || (event.detail > 1 && !repeats) || action());
  return node;
}

/**
 * The one of `cells` that is nearest to `from` in the next row down, or with a `direction` of -1, up.
 * @template {Element} E
 * @param {E[]} cells
 * @param {E} from
 * @param {number} direction
 */
function inNextRow(cells, from, direction) {
  const own = from.getBoundingClientRect();
  const gaps = cells.map((cell) => {
    const { x, y } = cell.getBoundingClientRect();
    return { cell, across: Math.abs(x - own.x), down: Math.round((y - own.y) * direction) };
  });
  return gaps.filter(({ down }) => down > own.height / 2).sort((a, b) => a.down - b.down || a.across - b.across)[0]?.cell;
}

/**
 * Keeps one of the buttons in `group` in the tab order, and lets the arrow keys reach the rest.
 * Returns a function to call when the buttons have changed, with the one to keep.
 * @param {HTMLElement} group
 * @param {boolean} reachesAll Whether the keys stop on buttons that are off, as on the squares of a board.
 */
export function roving(group, reachesAll) {
  const all = () => [...group.querySelectorAll("button")].filter((cell) => cell.hasAttribute("aria-disabled"));
  const stops = () => all().filter((cell) => reachesAll || !isOff(cell));
  /** @type {(wanted: HTMLButtonElement | undefined, takesFocus: boolean) => void} */
  const rove = (wanted, takesFocus) => {
    const keeper = wanted && stops().includes(wanted) ? wanted : (stops().find((cell) => !isOff(cell)) ?? stops()[0]);
    for (const cell of all()) cell.tabIndex = cell === keeper ? 0 : -1;
    if (takesFocus) keeper?.focus({ preventScroll: true });
  };
  group.addEventListener("keydown", (event) => {
    const cells = stops();
    const at = cells.findIndex((cell) => cell.matches(":focus"));
    const index = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: cells.length - 1 }[event.key];
    if (index === undefined || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    const isUpright = at >= 0 && (event.key === "ArrowUp" || event.key === "ArrowDown");
    const next = isUpright ? inNextRow(cells, cells[at], index - at) : cells[index];
    if (!next) return;
    rove(next, false);
    next.focus();
  });
  return rove;
}

/**
 * @param {HTMLInputElement} input
 * @param {() => void} action
 */
export function onEnter(input, action) {
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    action();
  });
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
