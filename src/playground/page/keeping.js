// What leaves the page or outlives it: the text in its address, and the picture as a file.
import { element } from "../../view/widget/script/dom.js";

const PREFIX = "#rules=";

/** @param {string} text */
export function linkTo(text) {
  // Mail programs end a link at a closing bracket.
  const encoded = encodeURIComponent(text.toWellFormed()).replaceAll("(", "%28").replaceAll(")", "%29");
  return location.href.split("#")[0] + PREFIX + encoded;
}

export function textInAddress() {
  // This decoder takes a link that was cut short, or a bare % as typed. To it, + and & mean something else.
  const query = location.hash.slice(1).replaceAll("+", "%2B").replaceAll("&", "%26");
  return new URLSearchParams(query).get("rules");
}

/**
 * A text that `isNew` gets a place of its own in the history, so that Back returns to the last one.
 * @param {string} text
 * @param {boolean} isNew
 */
export function keepInAddress(text, isNew) {
  try {
    history[isNew ? "pushState" : "replaceState"](null, "", linkTo(text));
  } catch {
    // Some frames may not change their address, and browsers ration the changes. The page works on.
  }
}

/**
 * As a PNG with twice the chart's pixels each way, as the library saves it.
 * @param {HTMLImageElement} picture
 * @param {string} name
 */
export async function savePicture(picture, name) {
  await picture.decode();
  const canvas = element("canvas", { width: 2 * picture.naturalWidth, height: 2 * picture.naturalHeight });
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  element("a", { href: canvas.toDataURL(), download: `${name}.png` }).click();
}
