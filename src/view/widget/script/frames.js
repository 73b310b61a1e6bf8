// Sliders over frames that were all made beforehand.
import { element } from "./dom.js";
import { slider } from "./slider.js";

/**
 * @typedef {object} Frames
 * @property {"frames"} view
 * @property {string} style
 * @property {{ name: string, values: string[], first: number }[]} knobs
 * @property {number[]} order For each setting, its index among the frames. The last slider runs fastest.
 * @property {string} packed The frames' markup as JSON, deflated, in base64.
 */

/** @type {(packed: string) => Promise<string[]>} */
function unpacked(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/**
 * The frame stays outside the shadow root, where a notebook's styles reach its tables.
 * @param {Frames} data
 * @param {Element} stage
 * @param {() => void} shown Called after each change of frame.
 */
export function framesView({ knobs, order, packed }, stage, shown) {
  const setting = knobs.map((knob) => knob.first);
  const frames = unpacked(packed);
  const rows = knobs.map((_, knob) =>
    slider(async (index) => {
      setting[knob] = index;
      label();
      const markup = await frames;
      // Without this the page would jump while a picture loads.
      stage.setAttribute("style", `min-height:${stage.clientHeight}px`);
      const scrolled = [...stage.children].map((part) => part.scrollLeft);
      // The library has made users' text harmless.
      stage.innerHTML = markup[order[setting.reduce((place, at, each) => place * knobs[each].values.length + at, 0)]];
      [...stage.children].forEach((part, place) => (part.scrollLeft = scrolled[place] ?? 0));
      shown();
    }),
  );
  const label = () => knobs.forEach(({ name, values }, knob) => rows[knob].show(name, values[setting[knob]], setting[knob], values.length));
  label();
  stage.setAttribute("slot", "frame");
  return [element("div", { class: "sliders" }, ...rows.map((row) => row.node)), element("slot", { name: "frame" })];
}
