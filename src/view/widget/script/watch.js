// A game with no choices: pick a start and watch it play out.
import { legend } from "./boards.js";
import { after, completed, noteAt, noteOn, playerIn, wordsAt } from "./data.js";
import { autoplay, button, controls, element, isPressed, onEnter, statusLine, toggle, turnOff } from "./dom.js";
import { gridBoard } from "./grid.js";
/** @import { Data, GridLayout, Place } from "./data.js" */

/** @param {Data} data */
export function watchView(data) {
  const layout = /** @type {GridLayout} */ (data.layout);
  const [first, second] = data.players;
  /** @type {Place[]} */
  let line = [];
  /** Starts that were watched to their end, and whose winner is no longer a secret. */
  const watched = new Set();
  const isOver = () => !line.length || noteAt(data, line[line.length - 1].position).mover === "nobody";

  const status = statusLine();
  const grid = gridBoard(data, layout, begin);
  const key = legend(data);
  const inputs = layout.ticks.map((ticks, axis) => element("input", { type: "number", min: ticks[0], max: ticks[ticks.length - 1], value: ticks[layout.cells[data.start][axis]] }));
  const beginTyped = () => {
    const cell = inputs.map((input) => Number(input.value) - Number(input.min));
    const start = layout.cells.findIndex((other) => String(other) === String(cell));
    const [across, up] = inputs.map((input) => `${input.min} to ${input.max}`);
    if (start >= 0 && start < data.rows) begin(start);
    else status.textContent = `Give ${first} ${across} ${data.holding}, and ${second} ${up}.`;
  };
  for (const input of inputs) onEnter(input, beginTyped);
  const auto = autoplay("Autoplay", 700, advance);
  const next = button("Next move", () => {
    auto.stop();
    advance();
  });
  const hints = toggle("Show who wins", render);

  /** @param {number} start */
  function begin(start) {
    line = [{ position: start, isSwapped: false }];
    inputs.forEach((input, axis) => (input.value = layout.ticks[axis][layout.cells[start][axis]]));
    grid.point(layout.cells[start]);
    auto.start();
    render();
  }

  function advance() {
    if (isOver()) return false;
    line.push(after(data, line[line.length - 1], 0));
    if (isOver()) watched.add(line[0].position);
    render();
    return !isOver();
  }

  function story() {
    if (!line.length) return "Pick a start on the grid, or type one.";
    const moves = line.slice(0, -1).map((place) => completed(`${noteOn(data, place.position, 0).commentary}.`, wordsAt(data, place)));
    const end = isOver() ? [`${wordsAt(data, line[0]).winner} wins.`] : [];
    return [completed(data.introduction, wordsAt(data, line[0])), ...moves, ...end].join(" ");
  }

  function render() {
    status.textContent = story();
    turnOff(next, isOver());
    key.hidden = !isPressed(hints) && !watched.size;
    // A position goes by seat, but the grid always has the first player across.
    const trail = line.map((place) => [0, 1].map((player) => layout.cells[place.position][playerIn(place, player)]));
    grid.paint((position) => ({ mark: isPressed(hints) || watched.has(position) ? noteAt(data, position).mark : undefined }), trail);
  }

  render();
  const labelled = inputs.map((input, axis) => element("label", {}, `${data.players[axis]} has `, input));
  return [controls(...labelled, button("Start", beginTyped), next, auto.node, hints), status, grid.node, key];
}
