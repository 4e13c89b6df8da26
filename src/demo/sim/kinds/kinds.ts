import type { Scenario } from '../scenarios/scenario.js';
import { crowd } from './crowd.js';
import { endless } from './endless.js';
import { lesson } from './lesson.js';
import { planned } from './planned.js';
import { played } from './played.js';
import type { Rules } from './rules.js';
import { search } from './search.js';

const kinds: Record<string, Rules> = { endless, lesson, search, planned, played, crowd };

export const rulesOf = ({ kind }: Scenario): Rules => kinds[kind];
