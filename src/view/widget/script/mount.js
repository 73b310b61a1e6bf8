// Upgrades every static widget on the page. Front ends move scripts and share ids, so it goes by class.
import { element } from "./dom.js";
import { playView } from "./play.js";
import { revealView } from "./reveal.js";
import { watchView } from "./watch.js";
/** @import { Data } from "./data.js" */

/** @param {Element} host */
function mount(host) {
  const json = host.querySelector(":scope > script[type='application/json']")?.textContent;
  if (host.shadowRoot || !json) return;
  /** @type {Data} */
  const data = JSON.parse(json);
  const view = { play: playView, watch: watchView, reveal: revealView }[data.view](data);
  const isInReport = host.closest(".backsolve-report") !== null;
  const heading = isInReport ? [] : [element("h3", {}, data.title), element("p", { class: "rules" }, data.rules)];
  const card = element("section", { "aria-label": data.title }, ...heading, ...view);
  // A notebook takes the focus back to its cell on any key or click that it hears of.
  for (const type of ["keydown", "mousedown"]) card.addEventListener(type, (event) => event.stopPropagation());
  host.attachShadow({ mode: "open" }).append(element("style", {}, data.style), card);
}

for (const host of document.querySelectorAll(".backsolve-widget-3")) {
  try {
    mount(host);
  } catch (error) {
    // This widget keeps its static view, and the others still start.
    reportError(error);
  }
}
