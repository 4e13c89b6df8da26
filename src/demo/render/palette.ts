import { sourceThings } from '../sim/plans/things.js';

/** The ends of the overlay's logarithmic ramp, in units of strength. */
export const scentRange = { faintest: 0.004, strongest: 0.65 } as const;

/**
 * Shades for the individuals of each kind, the unnumbered one first. Kinds differ in lightness as well as hue, so
 * that they stay apart under the three kinds of colour blindness.
 */
const shadesByKind = new Map<string, readonly string[]>([
  ['fox', ['#ff8a1f', '#ffa238', '#f0660a']],
  ['hare', ['#fff36b', '#e6e03c', '#ffe23d', '#d2f25c']],
  ['deer', ['#4fd2ff', '#8fe4ff', '#2aa9f0', '#5ff0f0']],
  ['blood', ['#ff2d3d']],
  ['hound', ['#7f8c9c']],
  ...Object.entries(sourceThings).map(([kind, { colour }]): [string, string[]] => [kind, [colour]]),
]);
const otherShades = ['#ffffff'];

export const ghostColour = '#a9e6ff';

/** As `#rrggbb`, for a scent named by kind (`'fox'`) or by individual (`'hare 3'`). */
export function scentColour(scent: string): string {
  const [kind, number] = scent.split(' ');
  const shades = shadesByKind.get(kind) ?? otherShades;
  return shades[(Math.max(1, Number.parseInt(number, 10) || 1) - 1) % shades.length];
}

/** Where a strength lies on the ramp, from 0 to 1. */
export function rampPosition(strength: number): number {
  const { faintest, strongest } = scentRange;
  return Math.min(1, Math.max(0, Math.log(strength / faintest) / Math.log(strongest / faintest)));
}

/** A CSS gradient of a scent's ramp, faint to strong, as it is drawn over the ground. */
export function rampGradient(scent: string): string {
  const opacities = [0, 0.05, 0.24, 0.67, 1];
  const stops = opacities.map(
    (opacity) =>
      scentColour(scent) +
      Math.round(255 * opacity)
        .toString(16)
        .padStart(2, '0'),
  );
  return `linear-gradient(to right, ${stops.join(', ')})`;
}
