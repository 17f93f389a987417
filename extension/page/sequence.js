// What two lists have in common, by Myers' algorithm.

/** Lists that need more edits than this count as having no order in common. */
const mostEdits = 400;

/**
 * A longest run of items that both lists have in the same order.
 * @param {string[]} before
 * @param {string[]} after
 * @returns {Map<number, number>} For each such item's index in after, its index in before.
 */
export function commonItems(before, after) {
  const sharedIndexes = (/** @type {string[]} */ list, /** @type {Set<string>} */ other) =>
    list.flatMap((item, index) => (other.has(item) ? index : []));
  const old = sharedIndexes(before, new Set(after));
  const now = sharedIndexes(after, new Set(before));
  const same = (/** @type {number} */ x, /** @type {number} */ y) => before[old[x] ?? -1] === after[now[y] ?? -1];

  /** @typedef {{x: number, from: number, diagonal: number, previous?: Path}} Path Its last matches run from `from` to x. */
  /** @type {Map<number, Path>} */
  const furthest = new Map();
  for (let edits = 0; edits <= mostEdits; edits++) {
    for (let diagonal = -edits; diagonal <= edits; diagonal += 2) {
      const [added, removed] = [furthest.get(diagonal + 1), furthest.get(diagonal - 1)];
      const adds = !removed || (added !== undefined && removed.x < added.x);
      const from = adds ? (added?.x ?? 0) : removed.x + 1;
      let x = from;
      while (x < old.length && x - diagonal < now.length && same(x, x - diagonal)) x++;
      const path = { x, from, diagonal, previous: adds ? added : removed };
      furthest.set(diagonal, path);
      if (x < old.length || x - diagonal < now.length) continue;
      const pairs = new Map();
      for (let part = /** @type {Path | undefined} */ (path); part; part = part.previous) {
        for (let at = part.from; at < part.x; at++) pairs.set(now[at - part.diagonal], old[at]);
      }
      return pairs;
    }
  }
  return new Map();
}
