// Reading a tree's table of cuts. Python decides what each cut is; this only paints it.

/** @import { Cluster, Clusters, CutTable } from "./types.js" */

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
 * The clusters at a count, in the order of their numbers.
 * @param {CutTable} table
 * @param {number} count
 * @param {[number, number][]} [matches] the colour and the number of each one's counterpart in another tree
 * @returns {Clusters}
 */
export function clustersAt({ order, runs }, count, matches) {
  const colours = new Int32Array(order.length);
  for (let colour = 1; colour < count; colour++) colours.fill(colour, ...runs[colour - 1]);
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
