// Joins the text box, the sliders and the solver, and shows what the library says.
import { element } from "../../view/widget/script/dom.js";
import { editor } from "./editor.js";
import { keepInAddress, linkTo, savePicture, textInAddress } from "./keeping.js";
import { sliders } from "./sliders.js";
import { compile, solver } from "./solver.js";
/** @import { News } from "./solver.js" */

/** A line that is half typed is nearly always a mistake, so solving waits for a pause. */
const PAUSE_MILLISECONDS = 300;

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, id: string) => HTMLElementTagNameMap[K]} */
const found = (_tag, id) => /** @type {never} */ (document.getElementById(id));

/** @type {{ examples: { name: string, text: string }[], mostBytes: number, worker: string, licences: string, library: string }} */
const contents = JSON.parse(found("script", "contents").text);
const report = found("article", "report");
const menu = found("select", "examples");
const chooser = found("input", "file");
const stopButton = found("button", "stop");

let pause = 0;
/** @type {ReturnType<typeof solver> | undefined} */
let engine;

const box = editor(found("textarea", "rules"), found("div", "copy"), () => {
  knobs.suspend();
  afterPause(() => {
    keep(false);
    solve();
  });
});

const knobs = sliders(found("div", "sliders"), (text) => {
  box.replace(text);
  afterPause(() => keep(false));
  solve();
});

/** @param {() => void} action */
function afterPause(action) {
  clearTimeout(pause);
  pause = setTimeout(action, PAUSE_MILLISECONDS);
}

/** @param {boolean} isNew */
function keep(isNew) {
  keepInAddress(box.text(), isNew);
  menu.selectedIndex = 1 + contents.examples.findIndex(({ text }) => asTyped(text) === box.text());
}

/** @type {(text: string) => string} A text box has one kind of line end. */
const asTyped = (text) => text.replace(/\r\n?/g, "\n");

/** @type {(sentence: string) => void} */
const tell = (sentence) => void (found("p", "notice").textContent = sentence);

/** @param {"working" | "done" | "failed"} state */
function enter(state, problem = "") {
  document.body.dataset.state = state;
  report.ariaBusy = String(state === "working");
  stopButton.ariaDisabled = String(state !== "working");
  found("pre", "problem").textContent = problem;
}

function solve() {
  if (!engine) return;
  tell("");
  enter("working");
  report.classList.add("stale");
  engine.solve(box.text());
}

/**
 * @param {string} text
 * @param {boolean} isNew Whether Back should return to the text that this replaces.
 */
function load(text, isNew) {
  clearTimeout(pause);
  if (isNew) keep(false);
  box.replace(text);
  knobs.suspend();
  keep(isNew);
  solve();
}

/**
 * The library has made users' text harmless. Unlike innerHTML, this lets the script that starts its widgets run.
 * @param {string} markup
 */
const parsed = (markup) => document.createRange().createContextualFragment(markup);

/**
 * @param {News} news
 * @param {string} text
 */
function hear(news, text) {
  const isCurrent = text === box.text();
  if (news.kind === "outline" && isCurrent) knobs.show(news);
  if (news.kind === "report") {
    report.replaceChildren(parsed(news.markup));
    report.classList.remove("stale");
  }
  // The rest stays as it is, since a game may be under way in it.
  if (news.kind === "theorem") {
    report.querySelector("h3:has(+ .awaited)")?.remove();
    report.querySelector(".awaited")?.replaceWith(parsed(news.markup));
  }
  if (news.kind === "mistake" && isCurrent) {
    box.mark(news.place);
    enter("failed", news.message);
  }
  if (news.kind === "halted") {
    enter("failed", news.sentence);
    report.querySelector(".awaited")?.replaceChildren("Left out, as the work was stopped.");
  }
  if (news.kind === "done" && document.body.dataset.state === "working") enter("done");
}

async function openChosenFile() {
  const file = chooser.files?.[0];
  chooser.value = "";
  if (!file) return;
  if (file.size > contents.mostBytes) {
    return tell(`${file.name} is larger than the limit of ${contents.mostBytes / 1000} kB; open it in a notebook.`);
  }
  // Unlike file.text(), this reads UTF-16 by its mark.
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(file);
  });
  const text = reader.result;
  const isPlain = typeof text === "string" && !text.includes("\0") && !text.includes("\uFFFD");
  if (isPlain) load(text, true);
  else tell(`${file.name} is not plain text in UTF-8; save it as that, or paste its text into the box.`);
}

async function copyLink() {
  const link = linkTo(box.text());
  try {
    await navigator.clipboard.writeText(link);
    tell(`The link is copied.${location.protocol === "file:" ? " It names this file, so it works where the file is." : ""}`);
  } catch {
    tell(`Copy this link: ${link}`);
  }
}

function saveFirstPicture() {
  const picture = report.classList.contains("stale") ? null : report.querySelector("img");
  if (picture) savePicture(picture, report.querySelector("h2")?.textContent ?? "picture");
  else tell("There is no picture to save yet.");
}

menu.append(...contents.examples.map(({ name }) => element("option", {}, name)));
menu.addEventListener("change", () => load(contents.examples[menu.selectedIndex - 1].text, true));
chooser.addEventListener("change", openChosenFile);
found("button", "open").addEventListener("click", () => chooser.click());
found("button", "link").addEventListener("click", copyLink);
found("button", "save").addEventListener("click", saveFirstPicture);
stopButton.addEventListener("click", () => engine?.stop());
found("pre", "licences").textContent = contents.licences;

const loadFromAddress = () => load(textInAddress() ?? contents.examples[0].text, false);
addEventListener("hashchange", loadFromAddress);
addEventListener("beforeunload", () => keep(false));
loadFromAddress();
enter("working");
compile(contents.library).then(
  (module) => {
    engine = solver(module, contents.worker, hear);
    solve();
  },
  () => enter("failed", "This browser cannot run the solver; open the page in a current Chrome, Edge, Firefox or Safari."),
);
