import type { Decision } from 'navscent';
import { MEAT_SCENT } from '../settings/settings.js';

export type ModeName =
  | 'led'
  | 'baited'
  | 'overshooting'
  | 'checking'
  | 'fanning out'
  | 'nosing about'
  | 'ranging'
  | 'sitting'
  | 'going home'
  | 'gloating'
  | 'called off';

/** What a hound's tracker has just told it. */
export type News = 'trail ran out' | 'casts' | 'leads' | 'smells meat' | 'gives up' | 'stops';

/** What a hound is about while no prey is in sight. */
export interface Mode {
  /** The hound's method that moves it. Without one it stands, and neither sniffs nor looks. */
  readonly does?: 'heed' | 'takeBait' | 'runOn' | 'pause' | 'fanOut' | 'roam' | 'sit' | 'goHome';
  /** The mode that each piece of news leads to. It ignores the rest. */
  readonly on: Partial<Record<News, ModeName>>;
  /** Seconds after which it passes by itself, and what comes next. */
  readonly passes?: readonly [seconds: number, next: ModeName];
}

const leads = { 'trail ran out': 'overshooting', leads: 'led', 'smells meat': 'baited' } as const;
const idle = { ...leads, casts: 'led', 'gives up': 'sitting' } as const;
const busy = { ...idle, stops: 'nosing about' } as const;
const atFault = { ...leads, 'gives up': 'sitting', stops: 'nosing about' } as const;
const tired = { ...leads, casts: 'led', stops: 'ranging' } as const;

// prettier-ignore
export const modes: Readonly<Record<ModeName, Mode>> = {
  'led':          { does: 'heed',     on: busy },
  'baited':       { does: 'takeBait', on: busy },
  'overshooting': { does: 'runOn',    on: atFault, passes: [0.5, 'checking'] },
  'checking':     { does: 'pause',    on: atFault, passes: [0.5, 'fanning out'] },
  'fanning out':  { does: 'fanOut',   on: atFault, passes: [2, 'led'] },
  'nosing about': { does: 'roam',     on: idle,    passes: [5, 'ranging'] },
  'ranging':      { does: 'roam',     on: idle },
  'sitting':      { does: 'sit',      on: tired,   passes: [3.5, 'going home'] },
  'going home':   { does: 'goHome',   on: tired },
  'gloating':     {                   on: {},      passes: [2.5, 'ranging'] },
  'called off':   { does: 'roam',     on: {},      passes: [5, 'ranging'] },
};

export function newsIn(decision: Decision | undefined, before: Decision | undefined): News {
  if (decision?.state === 'casting' && decision.point)
    return before?.cue === 'footprint' && !decision.cue ? 'trail ran out' : 'casts';
  if (decision?.scent === MEAT_SCENT) return 'smells meat';
  if (decision?.point || decision?.cue === 'door') return 'leads';
  return decision?.state === 'gave-up' ? 'gives up' : 'stops';
}
