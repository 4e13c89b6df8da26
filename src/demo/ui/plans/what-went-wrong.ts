import type { Point } from 'navscent';
import { along, bearing, distance, minBy, wrapped } from '../../sim/basics/space.js';
import { trailLasts, whereLost } from '../../sim/story/sentences.js';
import type { Loss, Result } from '../../sim/trials/play.js';
import type { WorldView } from '../../sim/view.js';

/** Radians off the way that the trail was going, within which a place lies straight ahead. */
const STRAIGHT = 0.6;
/** Seconds. A trail that lasts longer than this is no way out. */
const LONG_LASTING = 60;

const longestLoss = ({ losses }: Result): Loss | undefined =>
  minBy(losses, ({ regained }) => -(regained?.seconds ?? -Infinity));

/** Where a chase that ended in a catch was decided: where the pack came back to the trail, or else first met it. */
export const turningPointOf = (chase: Result): Point | undefined => longestLoss(chase)?.regained?.at ?? chase.met?.at;

/** What happened there, so that the next try need not be a guess. */
export function whatWentWrong(chase: Result, { staged, settings }: Pick<WorldView, 'staged' | 'settings'>): string {
  const loss = longestLoss(chase);
  if (loss?.regained) {
    const points = [...staged.way.slice(0, 1), ...along(staged.way, 1)];
    const at = minBy(points.keys(), (index) => distance(points[index], loss.at)) ?? 0;
    const turn = wrapped(bearing(loss.at, loss.regained.at) - bearing(points[Math.max(0, at - 5)] ?? loss.at, loss.at));
    const where = Math.abs(turn) < STRAIGHT ? 'straight ahead, where hounds look first' : 'to one side';
    return `The pack lost the trail ${whereLost(loss.cause)}, but ${Math.round(loss.regained.seconds)} s later met it ${where}.`;
  }
  if (!chase.met) return 'No hound met its trail: one saw it, or smelled it from afar.';
  const lasts = trailLasts(settings);
  const cold = lasts < LONG_LASTING ? ` It is cold by ${lasts} s.` : '';
  return `${chase.met.hound} met the trail when it was ${Math.round(chase.met.age)} s old, and the pack never lost it.${cold}`;
}
