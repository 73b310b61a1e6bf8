// Upgrades every static widget on the page. Front ends move scripts and share ids, so it goes by class.
import { element } from "./dom.js";
import { framesView } from "./frames.js";
import { playView } from "./play.js";
import { revealView } from "./reveal.js";
import { watchView } from "./watch.js";
/** @import { Data } from "./data.js" */
/** @import { Frames } from "./frames.js" */

const LONGEST_RULES_IN_SIGHT = 300;

/**
 * @param {Element} host
 * @param {Data} data
 */
function gameCard(host, data) {
  const view = { play: playView, watch: watchView, reveal: revealView }[data.view](data);
  const isInReport = host.closest(".backsolve-report") !== null;
  const rules = element("p", { class: "rules" }, data.rules);
  const folded = data.rules.length > LONGEST_RULES_IN_SIGHT && element("details", {}, element("summary", {}, "The rules"), rules);
  const heading = isInReport ? [] : [element("h3", {}, data.title), folded || rules];
  return element("section", { "aria-label": data.title }, ...heading, ...view);
}

/** @param {Element} host */
function mount(host) {
  const json = host.querySelector(":scope > script[type='application/json']")?.textContent;
  if (host.shadowRoot || !json) return;
  /** @type {Data | Frames} */
  const data = JSON.parse(json);
  const card = data.view === "frames" ? element("div", {}, ...framesView(data, host.children[0], mountAll)) : gameCard(host, data);
  // A notebook takes the focus back to its cell on any key or click that it hears of.
  for (const type of ["keydown", "mousedown"]) card.addEventListener(type, (event) => event.stopPropagation());
  host.attachShadow({ mode: "open" }).append(element("style", {}, data.style), card);
}

function mountAll() {
  for (const host of document.querySelectorAll(".backsolve-widget-4")) {
    try {
      mount(host);
    } catch (error) {
      // This widget keeps its static view, and the others still start.
      reportError(error);
    }
  }
}

mountAll();
