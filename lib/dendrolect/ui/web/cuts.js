// Reading a tree's table of cuts, from figures/cuts.py. Python decides what each cut is; this only paints it.

export const countAt = ({ levels }, height) => 1 + levels.filter((level) => level > height).length;

// The next count that some height gives, `by` 1 towards more clusters or -1 towards fewer.
export function nextCount({ between }, count, by) {
  for (let next = count + by; next >= 1 && next <= between.length; next += by) if (between[next - 1]) return next;
  return count;
}

// The clusters at a count, in the order of their numbers, and each row's cluster. A cluster is the leaves from `start`
// to before `end`. `matches` gives each the colour and the number of its counterpart in another tree.
export function clustersAt({ order, runs }, count, matches) {
  const byLeaf = new Int32Array(order.length);
  for (let colour = 1; colour < count; colour++) byLeaf.fill(colour, ...runs[colour - 1]);
  const byColour = [];
  const of = new Array(order.length);
  order.forEach((row, leaf) => {
    of[row] = byColour[byLeaf[leaf]] ??= { start: leaf, colour: byLeaf[leaf] };
    of[row].end = leaf + 1;
  });
  const clusters = [...new Set(of)];
  clusters.forEach((cluster, at) => ([cluster.colour, cluster.number] = matches?.[at] ?? [cluster.colour, at + 1]));
  return { clusters, of };
}

// The roundest height within `tolerance` of this one.
export function rounded(height, tolerance) {
  for (let power = Math.ceil(Math.log10(height + tolerance)); ; power--) {
    for (const step of [10 ** power, 10 ** power / 2]) {
      const near = Number((Math.round(height / step) * step).toPrecision(12));
      if (Math.abs(near - height) <= tolerance) return near;
    }
  }
}
