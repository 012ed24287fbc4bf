// Wording that the browser needs before Python can answer. tests/web/words.json holds both languages to the same cases.

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  const plural = noun.endsWith("ty") ? `${noun.slice(0, -1)}ies` : `${noun}s`;
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/**
 * The similarity as a whole percentage. From the distance `scale` on it is 0.
 * @param {number} distance
 * @param {number} scale
 */
export function percent(distance, scale) {
  return Math.max(0, Math.floor(100.5 + 1e-9 - (100 * distance) / scale));
}

/**
 * With no exponent and no trailing zeros, and `digits` that matter even when it is small.
 * @param {number} value
 */
export function formatNumber(value, digits = 4) {
  const zeros = value && Math.abs(value) < 0.1 ? -Number(value.toExponential(6).split("e")[1]) - 1 : 0;
  const maximumFractionDigits = Math.min(digits + zeros, 20);
  return value.toLocaleString("en", { maximumFractionDigits, roundingMode: "halfEven", useGrouping: false });
}

/**
 * A name on one line, so that two names that look the same are the same.
 * @param {string} name
 */
export function tidyName(name) {
  const words = name.split(/\p{White_Space}+/u).filter(Boolean);
  return words.join(" ").normalize("NFC");
}

/**
 * With a number, if it is taken: Survey (2).
 * @param {string} title
 * @param {string[]} taken
 */
export function keptApart(title, taken) {
  let fresh = title;
  for (let number = 2; taken.includes(fresh); number++) fresh = `${title} (${number})`;
  return fresh;
}

/**
 * @param {number} height
 * @param {number} count
 * @param {number | null} scale
 */
export function heightCutInWords(height, count, scale) {
  const at = `height ${formatNumber(height)}`;
  const giving = `giving ${counted(count, "cluster")}`;
  if (!scale) return `Cut at ${at}: every merge at or below it is made, ${giving}.`;
  if (height > scale)
    return `Cut at ${at}, ${giving}. A height is a distance: 70% alike is ${formatNumber(0.3 * scale)}.`;
  const share = formatNumber(100 - (100 * height) / scale, 1);
  return `Cut at ${share}% similarity (${at}): every merge at or above it is made, ${giving}.`;
}
