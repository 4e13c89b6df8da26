import { rounded } from '../basics/space.js';
import { LONGEST, MOST, SMALLEST, widthOf, type Plan } from './plan-schema.js';
import { thingKinds, things } from './things.js';

/** Why a plan is more than a plan may be, in words for whoever is drawing it. */
export function whyTooMuch(plan: Plan): string | undefined {
  const counts: [count: number, most: number, what: string][] = [
    [plan.route.length, MOST.route, 'points on its route'],
    [plan.hounds.length, MOST.hounds, 'hounds'],
    [Math.max(0, ...plan.hounds.map(({ patrol }) => patrol.length)), MOST.patrol, "points on a hound's round"],
    [plan.doors.length, MOST.doors, 'doors'],
    [plan.surfaces.length, MOST.surfaces, 'dabs of paint'],
    ...thingKinds.map((kind): [number, number, string] => {
      return [plan.things.filter((one) => one.kind === kind).length, things[kind].most, things[kind].many];
    }),
  ];
  const [, most, what] = counts.find(([count, limit]) => count > limit) ?? [];
  if (what) return `a plan has room for ${most} ${what}`;
  const widths = plan.doors.map((door) => rounded(widthOf(door)));
  const isOdd = widths.some((width) => width < SMALLEST || width > LONGEST.door);
  return isOdd ? `a door must be from ${SMALLEST} to ${LONGEST.door} m wide` : undefined;
}
