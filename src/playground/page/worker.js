// Runs the library. A message with text begins new work, and every message gets the work's next reply.

/** @typedef {{ memory: WebAssembly.Memory, resize(length: number): void, address(): number, length(): number, begin(): void, advance(): void }} Library */

/** @type {Library | undefined} */
let library;

/** @param {WebAssembly.Module} module */
function start(module) {
  // Plotters imports the browser's measuring of text, which our charts do for themselves.
  const unused = new Proxy({}, { get: (_, name) => () => { throw new Error(`${String(name)} was called`); } });
  const imports = new Proxy({}, { get: () => unused });
  return /** @type {Library} */ (new WebAssembly.Instance(module, imports).exports);
}

/** @param {Library} library */
function buffer(library) {
  return new Uint8Array(library.memory.buffer, library.address(), library.length());
}

/** @param {Library} library */
function read(library) {
  return JSON.parse(new TextDecoder().decode(buffer(library)));
}

/**
 * A panic leaves its cause in the buffer. Running out of memory leaves nothing.
 * @param {Library | undefined} library
 */
function lastWords(library) {
  return library?.length() ? read(library) : { kind: "exhausted" };
}

addEventListener("message", ({ data: { module, text } }) => {
  try {
    library ??= start(module);
    if (text) {
      library.resize(text.length);
      buffer(library).set(text);
      library.begin();
    }
    library.advance();
    postMessage(read(library));
  } catch {
    postMessage(lastWords(library));
  }
});
