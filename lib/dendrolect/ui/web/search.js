// Finding a name in a list, and a variety, an item or a word in the grid.

/** @import { Cell, ShownGrid } from "./grid_model.js" */

/**
 * Without case and accents, since "canar" should find Cañar.
 * @param {string} text
 */
export function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/**
 * Gives the function that says how well a text fits: 0 for the very same, 1 for the same but for case and accents,
 * 2 if it begins so, 3 if it holds it, and -1 if it does not.
 * @param {string} sought
 * @returns {(text: string) => number}
 */
function ranking(sought) {
  const exact = sought.trim().normalize("NFC");
  const loose = plain(exact) || exact;
  /** @type {Map<string, number>} */
  const ranks = new Map();
  return (text) => {
    let rank = ranks.get(text);
    if (rank === undefined) {
      const [own, bare] = [text.normalize("NFC"), plain(text)];
      rank = [
        own === exact,
        bare === loose,
        bare.startsWith(loose),
        bare.includes(loose) || own.includes(exact),
      ].indexOf(true);
      ranks.set(text, rank);
    }
    return rank;
  };
}

/**
 * The names that fit, the likeliest first.
 * @param {string[]} names
 * @param {string} sought
 */
export function fitting(names, sought) {
  const rank = ranking(sought);
  return names.filter((name) => rank(name) >= 0).sort((a, b) => rank(a) - rank(b));
}

// By rank, the place among the matches. A name that begins so is likelier meant than any word but the very one.
const PLACES_OF_NAMES = [0, 1, 3, 5];
const PLACES_OF_WORDS = [2, 4, 6, 7];

/**
 * @param {ShownGrid} grid
 * @param {string} sought
 * @returns {Cell[]}
 */
export function matchingCells(grid, sought) {
  if (!sought.trim()) return [];
  const rankOf = ranking(sought);
  /** @type {Cell[][]} */
  const found = Array.from({ length: 8 }, () => []);
  /** @type {(row: number, column: number, places: number[]) => void} */
  const look = (row, column, places) => {
    const rank = rankOf(grid.text(row, column));
    if (rank >= 0) found[places[rank]].push([row, column]);
  };
  for (const row of grid.varieties.keys()) look(row, -1, PLACES_OF_NAMES);
  for (const column of grid.headings.keys()) look(-1, column, PLACES_OF_NAMES);
  for (const column of grid.locked ? [] : grid.headings.keys()) {
    for (const row of grid.varieties.keys()) look(row, column, PLACES_OF_WORDS);
  }
  return found.flat();
}
