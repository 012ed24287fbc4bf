// Finding a variety, an item or a word in the grid.

// Without case and accents, since "canar" should find Cañar.
export const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

// The place of the name that is most likely meant, or -1.
export function bestMatch(names, text) {
  const [bare, sought] = [text ? names.map(plain) : [], plain(text.trim())];
  const ways = [() => names.indexOf(text), () => bare.indexOf(sought), () => bare.findIndex((name) => name.startsWith(sought)), () => bare.findIndex((name) => name.includes(sought))];
  return sought ? (ways.map((way) => way()).find((at) => at >= 0) ?? -1) : -1;
}

// The cells that match, as [row, column]: whole matches first, and names before words.
export function matches(grid, sought) {
  const [exact, loose] = [sought.trim().normalize("NFC"), plain(sought.trim()) || sought.trim()];
  if (!exact) return [];
  const ranks = new Map();
  function rank(text) {
    if (!ranks.has(text)) {
      const [own, bare] = [text.normalize("NFC"), plain(text)];
      ranks.set(text, [own === exact, bare === loose, bare.startsWith(loose), bare.includes(loose) || own.includes(exact)].indexOf(true));
    }
    return ranks.get(text);
  }
  const found = Array.from({ length: 8 }, () => []);
  function look(row, column) {
    const at = rank(grid.text(row, column));
    // A name that begins so is likelier meant than any word but the very one.
    if (at >= 0) found[(row < 0 || column < 0 ? [0, 1, 3, 5] : [2, 4, 6, 7])[at]].push([row, column]);
  }
  grid.varieties.forEach((_, row) => look(row, -1));
  grid.headings.forEach((_, column) => look(-1, column));
  if (!grid.locked) grid.headings.forEach((_, column) => grid.varieties.forEach((_, row) => look(row, column)));
  return found.flat();
}
