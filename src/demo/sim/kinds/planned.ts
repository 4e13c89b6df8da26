import { lesson } from './lesson.js';
import type { Rules } from './rules.js';

/** The quarry of a plan walks its route, and has got away once it has lain at the end for long enough. */
export const planned: Rules = {
  ...lesson,
  group: 'Play',
  follows: 'nothing',
  hasEditor: true,
  start({ prey: [quarry], staged }) {
    const [, ...stops] = staged?.route ?? [];
    const staying = staged?.plan.stay ? 'hiding' : 'resting';
    const last = { to: stops.pop() ?? quarry?.position, stay: Infinity, staying } as const;
    quarry?.script([...stops.map((to) => ({ to })), last].map((leg) => ({ ...leg, direct: true })));
  },
  judge: (referee) => referee.watchDen(({ pilot }) => pilot.staying !== undefined),
};
