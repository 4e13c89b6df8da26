/** `count` of the items, in order and perhaps repeated, that each stand for an equal share of the total weight. */
export function spreadEvenly<Item>(items: readonly Item[], weightOf: (item: Item) => number, count: number): Item[] {
  const spacing = items.reduce((sum, item) => sum + weightOf(item), 0) / count;
  const chosen: Item[] = [];
  let passed = spacing / 2;
  for (const item of spacing > 0 ? items : []) {
    for (passed += weightOf(item); passed >= spacing; passed -= spacing) chosen.push(item);
  }
  return chosen;
}

/** 0 if there are no values. */
export function quantile(values: readonly number[], share: number): number {
  return Float64Array.from(values).sort()[Math.floor(values.length * share)] ?? 0;
}
