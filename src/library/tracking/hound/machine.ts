// Every state of the hound, and every way from one to another. docs/how-it-works.md draws this table.
import type { TrackerState } from '../decision.js';

/** Each state, and what a decision calls it. */
export const shownAs = {
  searching: 'searching',
  following: 'tracking',
  'at a door': 'tracking',
  'at the edge': 'casting',
  climbing: 'tracking',
  'closing in': 'tracking',
  upwind: 'tracking',
  crosswind: 'casting',
  answering: 'answering',
  casting: 'casting',
  'at the quarry': 'at-source',
  'on a lone spot': 'at-source',
  'gave up': 'gave-up',
  /** It passes through this within one decision. */
  'taking stock': 'searching',
} as const satisfies Record<string, TrackerState>;
export type HoundState = keyof typeof shownAs;

const groups = {
  'any state': Object.keys(shownAs) as HoundState[],
  'off the trail': [
    'searching',
    'casting',
    'at the edge',
    'climbing',
    'upwind',
    'crosswind',
    'gave up',
    'taking stock',
  ],
  'at a source': ['at the quarry', 'on a lone spot'],
  'on its way': ['following', 'climbing', 'closing in', 'upwind', 'crosswind', 'answering', 'searching', 'casting'],
} as const satisfies Record<string, readonly HoundState[]>;

// prettier-ignore
export const transitions = [
  // News, which is heeded in this order.
  ['climbing',      'a lone spot',         'closing in'],
  ['closing in',    'a lone spot',         'closing in'],
  ['any state',     'a fresher footprint', 'following'],
  ['off the trail', 'a bay',               'answering'],
  ['answering',     'a bay',               'answering'],
  ['off the trail', 'a plume',             'upwind'],
  ['off the trail', 'rising drift',        'climbing'],
  // What comes of its own moves.
  ['following',     'a door is shut',      'at a door'],
  ['at a door',     'the way is open',     'following'],
  ['closing in',    'it is there',         'on a lone spot'],
  ['upwind',        'the plume is lost',   'crosswind'],
  ['on its way',    'nowhere to go',       'taking stock'],
  ['at a source',   'it looks about',      'taking stock'],
  ['at a source',   'danger',              'searching'],
  ['gave up',       'it looks about',      'taking stock'],
  ['at the edge',   'it looks about',      'taking stock'],
  // What it makes of that, in this order.
  ['taking stock',  'the scent is warm',   'at the quarry'],
  ['taking stock',  'it was sent on',      'taking stock'],
  ['taking stock',  'an untried footprint', 'following'],
  ['taking stock',  'out of patience',     'gave up'],
  ['taking stock',  'it has no trail',     'searching'],
  ['taking stock',  'a trail under a door', 'following'],
  ['taking stock',  'a trail off the loaded ground', 'at the edge'],
  ['taking stock',  'the trail ends',      'casting'],
] as const satisfies readonly (readonly [from: HoundState | keyof typeof groups, on: string, to: HoundState])[];
export type HoundEvent = (typeof transitions)[number][1];

const next = new Map<HoundState, Map<HoundEvent, HoundState>>(groups['any state'].map((state) => [state, new Map()]));
for (const [from, event, to] of transitions) {
  for (const state of from in groups ? groups[from as keyof typeof groups] : [from as HoundState])
    next.get(state)?.set(event, to);
}

/** Whether an event means anything in a state. */
export const heeds = (state: HoundState, event: HoundEvent): boolean => next.get(state)?.has(event) ?? false;

export const after = (state: HoundState, event: HoundEvent): HoundState => next.get(state)?.get(event) ?? state;
