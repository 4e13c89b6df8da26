import type { TrialSummary } from './summary.js';

/** Standard deviations that hold 95%. */
const Z = 1.96;

/** Wilson's 95% interval for the catch rate. It stays honest for few runs, and for a rate of 0 or 1. */
export function confidenceOf({ caught, runs }: Pick<TrialSummary, 'caught' | 'runs'>): [low: number, high: number] {
  if (runs === 0) return [0, 1];
  const middle = caught + Z ** 2 / 2;
  const spread = Z * Math.sqrt((caught * (runs - caught)) / runs + Z ** 2 / 4);
  return [Math.max(0, (middle - spread) / (runs + Z ** 2)), Math.min(1, (middle + spread) / (runs + Z ** 2))];
}

/** The two-sided sign test: the chance that a fair coin splits its throws at least as unevenly as this. */
export function chanceOfSplit(heads: number, tails: number): number {
  let [ways, sum] = [1, 0];
  for (let fewer = 0; fewer <= Math.min(heads, tails); fewer++) {
    sum += ways;
    ways *= (heads + tails - fewer) / (fewer + 1);
  }
  return Math.min(1, (2 * sum) / 2 ** (heads + tails));
}

/** The value at which a curve crosses one half. There is none if it never does, or does so more than once. */
export function evenOddsOf(curve: readonly { value: number; rate: number }[]): number | undefined {
  const crossings = curve.slice(1).flatMap((to, index) => {
    const from = curve[index];
    if (from.rate >= 0.5 === to.rate >= 0.5) return [];
    return from.value + ((to.value - from.value) * (0.5 - from.rate)) / (to.rate - from.rate);
  });
  return crossings.length === 1 ? crossings[0] : undefined;
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;
