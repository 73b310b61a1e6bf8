// A slider for each parameter with a range. Moving one writes its value into the text.
import { element } from "../../view/widget/script/dom.js";
/** @import { Outline } from "./solver.js" */

/**
 * @param {HTMLElement} panel
 * @param {(text: string) => void} moved
 */
export function sliders(panel, moved) {
  /** @type {string[]} The text, cut so that every second piece is a slider's value. */
  let pieces = [];
  /** @type {Outline["sliders"]} */
  let shown = [];

  /** @param {number} index */
  function row(index) {
    const input = element("input", { type: "range", min: 0 });
    input.addEventListener("input", () => {
      pieces[2 * index + 1] = shown[index].values[input.valueAsNumber];
      label(index);
      moved(pieces.join(""));
    });
    return element("label", {}, element("span"), input);
  }

  /** @param {number} index */
  function label(index) {
    const [words, input] = panel.children[index].children;
    words.textContent = `${shown[index].name} = ${pieces[2 * index + 1]}`;
    input.setAttribute("aria-valuetext", pieces[2 * index + 1]);
  }

  return {
    /** The rows are kept, so that one being dragged stays in hand. */
    show(/** @type {Outline} */ outline) {
      ({ pieces, sliders: shown } = outline);
      while (panel.children.length > shown.length) panel.lastChild?.remove();
      while (panel.children.length < shown.length) panel.append(row(panel.children.length));
      panel.querySelectorAll("input").forEach((input, index) => {
        input.max = String(shown[index].values.length - 1);
        input.valueAsNumber = shown[index].nearest;
        label(index);
      });
      panel.inert = false;
    },
    /** Until the new text has been read, a slider would bring back the old. */
    suspend() {
      panel.inert = true;
    },
  };
}
