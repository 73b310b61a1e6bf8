// A game's tree, drawn from left to right.
import { noteAt, noteOn } from "./data.js";
import { element, shape } from "./dom.js";
/** @import { Data, Look, TreeLayout } from "./data.js" */

const ROW = 52;
const LETTER = 7.6;
const HALF_HEIGHT = 12;
const MOST_LETTERS = 28;
/** The tree shrinks this far to show a node with its branches. */
const LEAST_SCALE = 0.7;

/** @type {(text: string) => string} */
const shortened = (text) => ([...text].length > MOST_LETTERS ? `${[...text].slice(0, MOST_LETTERS - 1).join("")}…` : text);

/** @type {(texts: string[]) => number} */
const widthOf = (texts) => Math.max(0, ...texts.map((text) => [...text].length)) * LETTER + 14;

/**
 * @param {Data} data
 * @param {TreeLayout} layout
 * @param {(position: number) => void} pick
 */
export function treeBoard(data, { places }, pick) {
  /** @type {(position: number) => boolean} */
  const isEnding = (position) => noteAt(data, position).mover === "nobody";
  const labels = data.labels.map((label, position) => (isEnding(position) ? label : shortened(label)));
  const half = widthOf([...labels, ...data.positionNotes.map((note) => note.mark?.badge ?? "")]) / 2;
  const lead = widthOf(data.moveNotes.map((note) => shortened(note.name ?? "")));
  const points = places.map(([column, row]) => [half + 4 + column * (2 * half + lead + 30), 24 + row * ROW]);
  const [width, height] = [half + 4, 36].map((margin, axis) => Math.max(...points.map((point) => point[axis])) + margin);

  const branches = data.moves.flatMap((targets, from) =>
    targets.map((to, move) => {
      const [[x0, y0], [x1, y1]] = [points[from], points[to]];
      const note = noteOn(data, from, move);
      const line = shape("path", { d: `M${x0 + half} ${y0}L${x1 - half - lead} ${y1}H${x1 - half}` });
      const name = shape("text", { x: x1 - half - 5, y: y1 - 6, "text-anchor": "end" }, shortened(note.name ?? ""));
      return { from, note, node: shape("g", { class: "branch" }, line, name) };
    }),
  );
  const nodes = points.map(([x, y], position) => {
    const box = shape("rect", { x: x - half, y: y - HALF_HEIGHT, width: 2 * half, height: 2 * HALF_HEIGHT, rx: 5 });
    const label = shape("text", { x, y: y + 5, "text-anchor": "middle" }, labels[position]);
    const worth = shape("text", { x, y: y + HALF_HEIGHT + 14, "text-anchor": "middle", class: "worth" });
    const group = shape("g", { role: "button", tabindex: position === data.start ? 0 : -1, "aria-label": data.labels[position] }, box, label, worth);
    group.addEventListener("click", (event) => event.detail > 1 || pick(position));
    group.addEventListener("keydown", (event) => onKey(event, position));
    return { group, worth };
  });
  const picture = shape("svg", { width, height, viewBox: `0 0 ${width} ${height}` });
  picture.append(...branches.map((branch) => branch.node), ...nodes.map((made) => made.group));
  const node = element("div", { class: "tree", role: "group", "aria-label": "The game tree. Arrow keys move, Enter picks." }, picture);

  /**
   * @param {KeyboardEvent} event
   * @param {number} position
   */
  function onKey(event, position) {
    const column = [...places.keys()].filter((other) => places[other][0] === places[position][0]);
    const targets = {
      ArrowLeft: data.moves.findIndex((children) => children.includes(position)),
      ArrowRight: data.moves[position][0],
      ArrowUp: column[column.indexOf(position) - 1],
      ArrowDown: column[column.indexOf(position) + 1],
    };
    if (event.key === "Enter" || event.key === " ") pick(position);
    else if (event.key in targets) {
      const next = nodes[targets[/** @type {keyof typeof targets} */ (event.key)]]?.group;
      if (next) [nodes[position].group.tabIndex, next.tabIndex] = [-1, 0];
      next?.focus();
    } else return;
    event.preventDefault();
  }

  let focus = data.start;
  /** Brings the node in question into sight, with as much of its branches as fits. */
  function centre() {
    const span = 4 * half + lead + 38;
    const scale = Math.max(LEAST_SCALE, Math.min(1, node.clientWidth / span));
    picture.setAttribute("style", `width:${width * scale}px;height:${height * scale}px`);
    const [x, y] = points[focus];
    const spare = Math.max(0, node.clientWidth - span * scale) / 2;
    const left = data.moves[focus].length ? x - half - 4 : x + half + 4 - span;
    node.scrollTo(left * scale - spare, y * scale - node.clientHeight / 2);
  }
  // It cannot scroll until it is on the page.
  new ResizeObserver(centre).observe(node);

  /** @param {(position: number) => Look} look */
  function paint(look) {
    const looks = places.map((_, position) => look(position));
    for (const { from, note, node: branch } of branches) {
      const emphasis = note.verdict === "tied" ? "tied" : "good";
      branch.classList.toggle(emphasis, note.isGood && Boolean(looks[from].mark));
    }
    nodes.forEach(({ group, worth }, position) => {
      const { mark, fresh, current } = looks[position];
      group.setAttribute("class", ["node", mark?.tone, fresh && "fresh", current && "current"].filter(Boolean).join(" "));
      worth.textContent = isEnding(position) ? "" : (mark?.badge ?? "");
    });
    const action = looks.findIndex((each) => each.current);
    const fresh = looks.findIndex((each) => each.fresh);
    focus = action >= 0 ? action : fresh >= 0 ? fresh : data.start;
    centre();
  }
  return { node, paint };
}
