// Reading a typed answer to the quiz.

const MOST_IN_A_RANGE = 2001;

/** @type {(word: string) => string} `.50` and `1/2` are `0.5`. Whole numbers may be too long for that. */
function asNumber(word) {
  const [, above, below = "1"] = word.match(/^(-?\d*\.\d+|-?\d+(?=\/))(?:\/(\d+))?$/) ?? [];
  return above ? String(Number(above) / Number(below)) : word;
}

/** @type {(text: string) => string} */
export const bare = (text) =>
  text.replace(/[\s,;()[\]{}"'“”‘’«»]+/g, " ").replaceAll("−", "-").trim().toLowerCase().split(" ").map(asNumber).join(" ");

/** @param {string} text Numbers and ranges, such as "8, 9" or "13 to 15". */
function numbersIn(text) {
  /** @type {(range: string, low: string, high: string) => string} */
  const spelt = (range, low, high) => {
    const length = Number(BigInt(high) - BigInt(low)) + 1;
    return length < 1 || length > MOST_IN_A_RANGE ? range : Array.from({ length }, (_, offset) => BigInt(low) + BigInt(offset)).join(" ");
  };
  return bare(text.replace(/(-?\d+)(?:\s*(?:to|–)\s*|-|\s-\s)(-?\d+)/g, spelt)).split(" ");
}

/**
 * Whether `typed` names one or more of the `answers`, and nothing else.
 * @param {string} typed
 * @param {string[]} answers
 */
export function namesOnly(typed, answers) {
  const right = new Set(answers.map(bare));
  const parts = typed.trim().replace(/[.!?]$/, "").split(/\band\b|\bor\b|&|(?<=[)\]])[\s,;]*(?=[([])/i).filter((part) => bare(part));
  /** @type {(part: string) => boolean} */
  const isRight = (part) => right.has(bare(part)) || numbersIn(part).every((number) => right.has(number));
  return right.has(bare(typed)) || (parts.length > 0 && parts.every(isRight));
}
