// The text box. A copy of its text lies behind it, which carries the mark and gives the box its height.
import { element } from "../../view/widget/script/dom.js";

/**
 * @param {HTMLTextAreaElement} box
 * @param {HTMLElement} copy
 * @param {() => void} typed
 */
export function editor(box, copy, typed) {
  /** @param {[number, number] | null} place */
  function mark(place) {
    const [start, end] = place ?? [0, 0];
    const marked = place ? element("mark", {}, box.value.slice(start, end)) : "";
    copy.replaceChildren(box.value.slice(0, start), marked, `${box.value.slice(end)}\n`);
    box.setAttribute("aria-invalid", String(place !== null));
  }

  box.addEventListener("input", () => {
    mark(null);
    typed();
  });
  // Tab must stay free to leave the box, so Enter keeps the indent.
  box.addEventListener("keydown", (event) => {
    const indent = box.value.slice(0, box.selectionStart).split("\n").at(-1)?.match(/^\s+/)?.[0];
    if (event.key !== "Enter" || event.isComposing || !indent) return;
    // Only this way of inserting can be undone.
    if (document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
  });

  return {
    mark,
    text: () => box.value,
    /** @param {string} text */
    replace(text) {
      box.value = text;
      mark(null);
    },
  };
}
