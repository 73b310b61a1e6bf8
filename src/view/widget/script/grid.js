// A two-number game's board: one SVG, with a cursor for the keyboard.
import { button, element, shape } from "./dom.js";
/** @import { Data, GridLayout, Look } from "./data.js" */

const SIDE = 420;
const LEFT = 56;
const TOP = 8;
const BOTTOM = 50;

/** A finger cannot be sure of a cell of fewer pixels than this. */
const FINGER = 28;

// Some tones have smaller squares, so that none is told by colour alone.
/** @type {Record<string, number>} */
const SHARES = { draw: 0.65, unknown: 0.35 };

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {Data} data
 * @param {GridLayout} layout
 * @param {(position: number) => void} pick
 */
export function gridBoard(data, layout, pick) {
  const [columns, rows] = layout.ticks.map((ticks) => ticks.length);
  const [width, height] = [columns, rows].map((count) => Math.min(SIDE / count, 48));
  const floor = TOP + rows * height;
  /** @type {(cell: number[]) => number[]} */
  const middle = ([column, row]) => [LEFT + (column + 0.5) * width, floor - (row + 0.5) * height];
  /** @type {(cell: number[], share?: number) => string} */
  const square = (cell, share = 1) => {
    const [[x, y], w, h] = [middle(cell), width * share, height * share];
    return `M${x - w / 2} ${y - h / 2}h${w}v${h}h${-w}z`;
  };
  const shown = layout.cells.slice(0, data.rows);
  const positions = new Map(shown.map((cell, position) => [String(cell), position]));
  const names = ["blank", "win", "loss", "draw", "unknown", "visited", "offered", "fresh", "current", "trail", "cursor"];
  const layers = Object.fromEntries(names.map((name) => [name, shape("path", { class: name })]));
  const gap = Math.min(width, height) > 8 ? 0.92 : 1;
  layers.blank.setAttribute("d", shown.map((cell) => square(cell, gap)).join(""));

  const labels = layout.ticks.flatMap((ticks, axis) => {
    const most = Math.min(12, 36 / Math.max(...ticks.map((tick) => tick.length)));
    const every = [1, 2, 5, 10, 20, 50, 100, 500, 1000].find((step) => ticks.length / step <= most) ?? 5000;
    return ticks.flatMap((tick, index) => {
      if (BigInt(tick) % BigInt(every)) return [];
      const [x, y] = middle([index, index]);
      const place = axis ? { x: LEFT - 6, y: y + 5, "text-anchor": "end" } : { x, y: floor + 19, "text-anchor": "middle" };
      return [shape("text", place, tick)];
    });
  });
  const right = LEFT + columns * width;
  const size = [right + 14, floor + BOTTOM];
  const picture = shape(
    "svg",
    { viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": "true" },
    ...Object.values(layers),
    ...labels,
    shape("text", { x: (LEFT + right) / 2, y: floor + 42, "text-anchor": "middle" }, layout.names[0]),
    shape("text", { transform: `translate(15 ${(TOP + floor) / 2}) rotate(-90)`, "text-anchor": "middle" }, layout.names[1]),
  );
  // It must leave room on the screen for what is said of it.
  picture.style.maxWidth = `min(${size[0] / 14}em, max(20em, ${(60 * size[0]) / size[1]}vh))`;
  const readout = element("div", { class: "readout", "aria-live": "polite" });
  const pad = element("div", { class: "controls pad", hidden: "" });
  const help = "Grid. Arrow keys move, Shift moves by ten, Enter picks.";
  const node = element("div", { class: "grid", tabindex: 0, role: "application", "aria-label": help }, picture, readout, pad);

  let cursor = layout.cells[data.start];
  /** @type {(position: number) => Look} */
  let lookOf = () => ({});
  /** @param {number[]} cell */
  const point = (cell) => {
    cursor = [columns, rows].map((count, axis) => Math.max(0, Math.min(count - 1, cell[axis])));
    layers.cursor.setAttribute("d", square(cursor, Math.max(1, 9 / Math.min(width, height))));
    const position = positions.get(String(cursor));
    const mark = position === undefined ? undefined : lookOf(position).mark;
    readout.textContent = `(${layout.ticks[0][cursor[0]]}, ${layout.ticks[1][cursor[1]]})${mark ? `: ${mark.meaning}` : ""}`;
    return position;
  };
  /** @param {MouseEvent} event */
  const cellUnder = (event) => {
    const box = picture.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top].map((length) => (length * size[0]) / box.width);
    return [Math.floor((x - LEFT) / width), Math.floor((floor - y) / height)];
  };
  /** @param {number | undefined} position */
  const choose = (position) => position === undefined || pick(position);
  let isTouched = false;
  picture.addEventListener("pointerdown", (event) => (isTouched = event.pointerType === "touch"));
  picture.addEventListener("mousemove", (event) => point(cellUnder(event)));
  picture.addEventListener("click", (event) => {
    const cell = cellUnder(event);
    if (event.detail > 1 || !positions.has(String(cell))) return;
    const pixels = (Math.min(width, height) * picture.getBoundingClientRect().width) / size[0];
    // A tap on small cells only aims. The pad then corrects it, and picks.
    pad.hidden = !isTouched || pixels >= FINGER;
    const position = point(cell);
    if (pad.hidden) choose(position);
  });
  const nudges = Object.values(ARROWS).map((arrow, index) => button("←→↑↓"[index], () => point(cursor.map((value, axis) => value + arrow[axis]))));
  pad.append(...nudges, button("Pick", () => choose(point(cursor))));
  node.addEventListener("keydown", (event) => {
    if (event.target !== node) return;
    const arrow = ARROWS[event.key];
    if (arrow) point(cursor.map((value, axis) => value + arrow[axis] * (event.shiftKey ? 10 : 1)));
    else if (event.key === "Enter" || event.key === " ") choose(point(cursor));
    else return;
    event.preventDefault();
  });

  /**
   * @param {(position: number) => Look} look
   * @param {number[][]} [trail] Cells to join with a line.
   */
  function paint(look, trail = []) {
    lookOf = look;
    /** @type {Record<string, string>} */
    const paths = { win: "", loss: "", draw: "", unknown: "", visited: "", offered: "", fresh: "", current: "" };
    shown.forEach((cell, position) => {
      const { mark, offered, fresh, current, visited } = look(position);
      if (mark) paths[mark.tone] += square(cell, SHARES[mark.tone] ?? gap);
      if (offered) paths.offered += square(cell, 0.8);
      if (fresh) paths.fresh += square(cell, 0.3);
      if (visited) paths.visited += square(cell, 0.3);
      if (current) paths.current += square(cell, 0.6);
    });
    for (const [name, path] of Object.entries(paths)) layers[name].setAttribute("d", path);
    const corners = trail.map((cell) => middle(cell.map((offset) => Math.max(offset, -0.5))).join(" "));
    layers.trail.setAttribute("d", corners.map((at, index) => `M${corners[Math.max(0, index - 1)]}L${at}m-3 -3h6v6h-6z`).join(""));
    point(cursor);
  }
  return { node, paint, point };
}
