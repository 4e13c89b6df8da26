import { effect, signal, untracked, type ReadonlySignal } from '@preact/signals-core';
import type { Stamped } from '../../sim/chases/chase.js';
import { ghostsAt, type GhostRun } from '../../sim/chases/ghost-run.js';
import { STEP } from '../../sim/habitat.js';
import type { Pool } from '../../sim/pool/pool.js';
import type { Session } from '../../sim/session/session.js';
import type { AnimalView } from '../../sim/view.js';
import type { Notices } from '../notices.js';

/** The present chase as it would have gone had the viewer left it alone, played in a worker once there is a change. */
export class Ghosts {
  readonly isOn = signal(true);
  private readonly run = signal<GhostRun | undefined>(undefined);

  constructor(
    private readonly session: Session,
    pool: ReadonlySignal<Pool>,
    notices: Notices,
  ) {
    const isWanted = session.watch(() => session.view.kind.hasGhosts && session.chase.commands.length > 0);
    effect(() => {
      this.run.value = void session.chases.value;
      if (!isWanted.value) return undefined;
      const work = new AbortController();
      pool.value
        .play('ghosts', [untracked(() => session.chase)], (run) => (this.run.value = run), work.signal)
        .catch(
          () => work.signal.aborted || notices.tell('The ghosts could not be run, so this chase has no comparison.'),
        );
      return () => work.abort();
    });
  }

  /** What the viewer has done up to now, or up to the outcome. */
  get changes(): readonly Stamped[] {
    const { chase, view } = this.session;
    const until = Math.min(view.time, (view.score.outcome?.time ?? Infinity) - STEP / 4);
    return chase.commands.filter(({ step }) => step * STEP <= until);
  }

  /** `undefined` until there is something to compare, and the run is ready. */
  get comparable(): GhostRun | undefined {
    return this.isOn.value && this.changes.length > 0 ? this.run.value : undefined;
  }

  get animals(): AnimalView[] {
    const run = this.comparable;
    return run ? ghostsAt(run, this.session.view.time) : [];
  }
}
