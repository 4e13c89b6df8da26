import type { Point } from 'navscent';
import type { Plan } from '../../sim/plans/plan-schema.js';

/** A point of a plan that the viewer can take hold of. */
export interface Handle {
  readonly kind: 'route' | 'hound' | 'patrol' | 'other' | 'thing' | 'door' | 'patch';
  readonly at: Point;
  /** Of its hound, if it is one or a point of its patrol. */
  readonly hound?: number;
  /** The plan with it moved, or without a place removed. */
  changed(to?: Point): Plan;
}

export function handlesOf(plan: Plan): Handle[] {
  const put = <T>(list: readonly T[], index: number, item: T | undefined): T[] =>
    item ? list.with(index, item) : list.toSpliced(index, 1);
  const placed = (key: 'others' | 'things' | 'surfaces', kind: Handle['kind']): Handle[] =>
    plan[key].map((item, index) => ({
      kind,
      at: item.at,
      changed: (to) => ({ ...plan, [key]: put<object>(plan[key], index, to && { ...item, at: to }) }),
    }));
  return [
    ...plan.hounds.flatMap(({ at, patrol, ...orders }, hound): Handle[] => {
      const changed = (one: Plan['hounds'][number] | undefined): Plan => ({
        ...plan,
        hounds: put(plan.hounds, hound, one && { ...orders, ...one }),
      });
      // A patrol that was drawn begins at its hound, and moves with it.
      const isOwn = (point: Point): boolean => point.x === at.x && point.z === at.z;
      return [
        {
          kind: 'hound',
          at,
          hound,
          changed: (to) => changed(to && { at: to, patrol: patrol.map((point) => (isOwn(point) ? to : point)) }),
        },
        ...patrol.flatMap((point, index): Handle[] =>
          isOwn(point)
            ? []
            : [{ kind: 'patrol', at: point, hound, changed: (to) => changed({ at, patrol: put(patrol, index, to) }) }],
        ),
      ];
    }),
    ...plan.route.map((at, index): Handle => ({
      kind: 'route',
      at,
      changed: (to) => ({ ...plan, route: put(plan.route, index, to && { ...at, ...to }) }),
    })),
    ...placed('others', 'other'),
    ...placed('things', 'thing'),
    ...plan.doors.flatMap((door, index) =>
      (['from', 'to'] as const).map((post): Handle => {
        return {
          kind: 'door',
          at: door[post],
          changed: (to) => ({ ...plan, doors: put(plan.doors, index, to && { ...door, [post]: to }) }),
        };
      }),
    ),
    ...placed('surfaces', 'patch'),
  ];
}
