import { lesson } from './lesson.js';
import type { Rules } from './rules.js';

/** One chase after another, each with a quarry that goes its own way. */
export const endless: Rules = {
  ...lesson,
  group: 'Watch',
  follows: 'the next chase',
  start: ({ prey, letGoAt }) => prey.at(0)?.makeOff(letGoAt),
};
