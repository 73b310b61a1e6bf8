// A slider for each parameter with a range. Moving one writes its value into the text.
import { slider } from "../../view/widget/script/slider.js";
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

  /** @type {ReturnType<typeof slider>[]} */
  const rows = [];

  /** @param {number} index */
  function addRow(index) {
    rows.push(
      slider((place) => {
        pieces[2 * index + 1] = shown[index].values[place];
        label(index, place);
        moved(pieces.join(""));
      }),
    );
    panel.append(rows[index].node);
  }

  /** @type {(index: number, place: number) => void} */
  const label = (index, place) => rows[index].show(shown[index].name, pieces[2 * index + 1], place, shown[index].values.length);

  return {
    /** The rows are kept, so that one being dragged stays in hand. */
    show(/** @type {Outline} */ outline) {
      ({ pieces, sliders: shown } = outline);
      while (rows.length > shown.length) rows.pop()?.node.remove();
      while (rows.length < shown.length) addRow(rows.length);
      shown.forEach(({ nearest }, index) => label(index, nearest));
      panel.inert = false;
    },
    /** Until the new text has been read, a slider would bring back the old. */
    suspend() {
      panel.inert = true;
    },
  };
}
