// A slider over a list of values. The playground has these too.
import { element } from "./dom.js";

/** @param {(index: number) => void} moved */
export function slider(moved) {
  const words = element("span");
  const input = element("input", { type: "range", min: 0 });
  input.addEventListener("input", () => moved(input.valueAsNumber));
  return {
    node: element("label", { class: "slider" }, words, input),
    /**
     * @param {string} name
     * @param {string} value
     * @param {number} index
     * @param {number} count
     */
    show(name, value, index, count) {
      words.textContent = `${name} = ${value}`;
      input.max = String(count - 1);
      input.valueAsNumber = index;
      input.setAttribute("aria-valuetext", value);
    },
  };
}
