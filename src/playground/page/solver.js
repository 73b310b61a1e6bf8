// The line to the worker. It is asked for one reply at a time, so that new text can come between two.

/**
 * @typedef {{ name: string, values: string[], nearest: number }} Slider
 * @typedef {{ kind: "outline", pieces: string[], sliders: Slider[] }} Outline
 * @typedef {{ kind: "mistake", message: string, place: [number, number] | null }} Mistake
 * @typedef {{ kind: "report" | "theorem", markup: string }} Markup
 * @typedef {{ kind: "done" } | { kind: "halted", sentence: string }} Ending
 * @typedef {Outline | Mistake | Markup | Ending} News
 */

/** How long new text waits for the old work's next reply, so that a dragged slider still gets frames. */
const GRACE_MILLISECONDS = 250;
const PATIENCE_SECONDS = 30;
const KEPT = "Your text is as you left it.";
const SMALLER = "Try a smaller start, or check that the game ends.";

/** @param {string} packed The module, gzipped and in base64. */
export async function compile(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/**
 * @param {WebAssembly.Module} module
 * @param {string} source The worker's script.
 * @param {(news: News, text: string) => void} hear
 */
export function solver(module, source, hear) {
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  /** @type {Worker | undefined} */
  let worker;
  /** @type {string | undefined} The text being worked on, and the one that waits for it. */
  let current, /** @type {string | undefined} */ waiting;
  let [patience, grace] = [0, 0];

  /** @param {{ module?: WebAssembly.Module, text?: Uint8Array }} request */
  function ask(request) {
    clearTimeout(patience);
    patience = setTimeout(halt, PATIENCE_SECONDS * 1000, `Stopped after ${PATIENCE_SECONDS} seconds. ${SMALLER}`);
    worker?.postMessage(request);
  }

  /** @param {string} text */
  function begin(text) {
    clearTimeout(grace);
    [current, waiting] = [text, undefined];
    if (!worker) {
      worker = new Worker(address);
      worker.onmessage = ({ data }) => take(data);
      worker.onerror = () => halt("This browser did not let the page's solver start; open the page in a tab of its own.");
    }
    ask({ module, text: new TextEncoder().encode(text) });
  }

  function dismiss() {
    if (worker) worker.onmessage = null;
    worker?.terminate();
    worker = undefined;
  }

  /** @param {Ending} ending */
  function end(ending) {
    clearTimeout(patience);
    if (waiting !== undefined) return begin(waiting);
    const text = current ?? "";
    current = undefined;
    hear(ending, text);
  }

  /** @param {string} sentence */
  function halt(sentence) {
    dismiss();
    end({ kind: "halted", sentence: `${sentence} ${KEPT}` });
  }

  /** @param {News | { kind: "panic", cause: string } | { kind: "exhausted" } | null} reply */
  function take(reply) {
    if (!reply) return end({ kind: "done" });
    if (reply.kind === "exhausted") return halt(`The page ran out of memory. ${SMALLER}`);
    if (reply.kind === "panic") return halt(`A fault in backsolve stopped the work (${reply.cause}); try the rules another way.`);
    const text = current ?? "";
    // An outline shows nothing of the answer, so the work gets one more turn.
    if (waiting !== undefined && reply.kind !== "outline") begin(waiting);
    else ask({});
    // Last, so that the worker is busy while the page draws.
    hear(reply, text);
  }

  return {
    /** @param {string} text */
    solve(text) {
      if (current === undefined) return begin(text);
      if (waiting === undefined) grace = setTimeout(() => halt(""), GRACE_MILLISECONDS);
      waiting = text;
    },
    stop() {
      clearTimeout(grace);
      waiting = undefined;
      if (current !== undefined) halt("Stopped.");
    },
  };
}
