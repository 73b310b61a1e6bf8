// A game with no choices: pick a start and watch it play out.
import { legend } from "./boards.js";
import { autoplay, button, controls, element, isPressed, onEnter, statusLine, toggle, turnOff } from "./dom.js";
import { gridBoard } from "./grid.js";
/** @import { Data, GridLayout } from "./dom.js" */

/** @param {Data} data */
export function duelView(data) {
  const layout = /** @type {GridLayout} */ (data.layout);
  const [first, second] = data.players;
  /** @type {number[]} */
  let line = [];
  /** Starts whose duel was watched to its end, and whose winner is no longer a secret. */
  const watched = new Set();
  const isOver = () => !line.length || !data.moves[line[line.length - 1]].length;

  const status = statusLine();
  const grid = gridBoard(data, layout, begin);
  const key = legend(data, { win: `${first} wins`, loss: `${second} wins` });
  const inputs = layout.ticks.map((ticks) => element("input", { type: "number", min: 1, max: ticks.length, value: Math.ceil(ticks.length / 2) }));
  const fightTyped = () => {
    const cell = inputs.map((input) => Number(input.value) - 1);
    const start = layout.cells.findIndex((other) => String(other) === String(cell));
    if (start >= 0 && start < data.rows) begin(start);
    else status.textContent = `Give ${first} 1 to ${inputs[0].max} points, and ${second} 1 to ${inputs[1].max}.`;
  };
  const fight = button("Fight", fightTyped);
  for (const input of inputs) onEnter(input, fightTyped);
  const watch = autoplay("Autoplay", 700, attack);
  const next = button("Next attack", () => {
    watch.stop();
    attack();
  });
  const hints = toggle("Show who wins", render);

  /** @param {number} start */
  function begin(start) {
    line = [start];
    inputs.forEach((input, axis) => (input.value = layout.ticks[axis][layout.cells[start][axis]]));
    grid.point(layout.cells[start]);
    watch.start();
    render();
  }

  function attack() {
    if (isOver()) return false;
    line.push(data.moves[line[line.length - 1]][0]);
    if (isOver()) watched.add(line[0]);
    render();
    return !isOver();
  }

  function story() {
    if (!line.length) return "Pick a start on the grid, or type one.";
    const [a, b] = layout.cells[line[0]].map((offset, axis) => layout.ticks[axis][offset]);
    const attacks = line.slice(0, -1).map((position, index) => `${index % 2 ? first : second} falls to ${data.points[position]}.`);
    const end = isOver() ? [`${data.outcomes[line[0]] === "win" ? first : second} wins.`] : [];
    return [`${first} has ${a} and ${second} has ${b}.`, ...attacks, ...end].join(" ");
  }

  function render() {
    status.textContent = story();
    turnOff(next, isOver());
    key.hidden = !isPressed(hints) && !watched.size;
    // A position lists the mover first, but the grid always has the first player across.
    const trail = line.map((position, index) => (index % 2 ? [...layout.cells[position]].reverse() : layout.cells[position]));
    grid.paint((position) => ({ outcome: isPressed(hints) || watched.has(position) ? data.outcomes[position] : undefined }), trail);
  }

  render();
  const labelled = inputs.map((input, axis) => element("label", {}, `${data.players[axis]} has `, input));
  return [controls(...labelled, fight, next, watch.node, hints), status, grid.node, key];
}
