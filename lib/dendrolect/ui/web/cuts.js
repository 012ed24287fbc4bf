// Reading a tree's table of cuts. Python decides what each cut is; this only paints it.

/** @import { ByHand, Cluster, Clusters, CutTable, Span } from "./types.js" */

export const SCRAP = -1;
const COLOURS = 24;
const LARGEST_SCRAP = 2;
const SCRAPS_FROM = 100;

/**
 * @param {CutTable} table
 * @param {number} height
 */
export function countAt({ levels }, height) {
  return 1 + levels.filter((level) => level > height).length;
}

/**
 * The next count that some height gives.
 * @param {CutTable} table
 * @param {number} count
 * @param {number} by 1 towards more clusters, or -1 towards fewer
 */
export function nextCount({ between }, count, by) {
  for (let next = count + by; next >= 1 && next <= between.length; next += by) {
    if (between[next - 1]) return next;
  }
  return count;
}

/**
 * A cut as a set of forks: by fork, whether it is parted. `Partition.changed` does the same.
 * @param {CutTable} table
 * @param {number} count
 * @param {ByHand[]} byHand
 */
export function partedAt({ spans }, count, byHand = []) {
  const parted = Array.from({ length: spans.length + 3 }, (_, fork) => Number(fork <= count));
  for (const [kind, fork] of byHand) {
    const [start, end] = spans[fork - 2];
    spans.forEach(([from, to], at) => {
      if (kind !== "join" && from <= start && end <= to) parted[at + 2] = 1;
      if (kind !== "split" && start <= from && to <= end) parted[at + 2] = 0;
    });
  }
  return parted;
}

/**
 * The fork over just these leaves, and the one above that; 0 where there is none.
 * @param {CutTable} table
 * @param {Span} leaves
 */
export function forksOf({ spans }, { start, end }) {
  const isOwn = (/** @type {number[]} */ [from, to]) => from === start && to === end;
  const places = [
    spans.findIndex(isOwn),
    spans.findLastIndex((span) => span[0] <= start && end <= span[1] && !isOwn(span)),
  ];
  const [own, above] = places.map((at) => (at < 0 ? 0 : at + 2));
  return { own, above };
}

/**
 * As in figures/colours.py: scraps are grey and use up no colour, and no colour repeats between neighbours.
 * @param {Cluster[]} byColour
 * @param {number} leaves
 */
function settleColours(byColour, leaves) {
  const size = (/** @type {Span} */ { start, end }) => end - start;
  const small = byColour.filter((own) => size(own) <= LARGEST_SCRAP);
  if (leaves > SCRAPS_FROM && 2 * small.reduce((sum, own) => sum + size(own), 0) < leaves)
    for (const cluster of small) cluster.colour = SCRAP;
  const clusters = byColour.filter(({ colour }) => colour !== SCRAP);
  for (const [colour, cluster] of clusters.entries()) cluster.colour = colour;
  const used = clusters.slice(0, COLOURS).map(size);
  clusters.sort((a, b) => a.start - b.start);
  const lacking = [...clusters.keys()].filter((at) => clusters[at].colour >= COLOURS);
  for (const at of lacking.sort((a, b) => size(clusters[b]) - size(clusters[a]))) {
    const beside = [clusters[at - 1]?.colour, clusters[at + 1]?.colour];
    const cost = used.map((varieties, colour) => (beside.includes(colour) ? Infinity : varieties));
    clusters[at].colour = cost.indexOf(Math.min(...cost));
    used[clusters[at].colour] += size(clusters[at]);
  }
}

/**
 * The clusters of a cut, in the order of their numbers.
 * @param {CutTable} table
 * @param {number[]} parted
 * @param {[number, number][]} [matches] the colour and the number of each one's counterpart in another tree
 * @returns {Clusters}
 */
export function clustersAt({ order, runs }, parted, matches) {
  const colours = new Int32Array(order.length);
  runs
    .filter((_, at) => parted[at + 2])
    .forEach((run, at) => {
      colours.fill(at + 1, ...run);
    });
  /** @type {Cluster[]} */
  const byColour = [];
  /** @type {Cluster[]} */
  const of = new Array(order.length);
  order.forEach((row, leaf) => {
    const colour = colours[leaf];
    byColour[colour] ??= { start: leaf, end: leaf, colour, number: 0 };
    byColour[colour].end = leaf + 1;
    of[row] = byColour[colour];
  });
  settleColours(byColour, order.length);
  const clusters = [...new Set(of)];
  clusters.forEach((cluster, at) => {
    [cluster.colour, cluster.number] = matches?.[at] ?? [cluster.colour, at + 1];
  });
  return { clusters, of };
}

/**
 * The roundest height within `tolerance` of this one.
 * @param {number} height
 * @param {number} tolerance
 */
export function rounded(height, tolerance) {
  for (let power = Math.ceil(Math.log10(height + tolerance)); ; power--) {
    for (const step of [10 ** power, 10 ** power / 2]) {
      const near = Number((Math.round(height / step) * step).toPrecision(12));
      if (Math.abs(near - height) <= tolerance) return near;
    }
  }
}
