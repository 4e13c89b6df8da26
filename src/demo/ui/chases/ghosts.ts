import { effect, signal, untracked, type ReadonlySignal } from '@preact/signals-core';
import { isChange } from '../../sim/chases/futures.js';
import { ghostsAt, type GhostRun } from '../../sim/chases/ghost-run.js';
import { STEP } from '../../sim/habitat.js';
import type { Pool } from '../../sim/pool/pool.js';
import type { Session } from '../../sim/session/session.js';
import type { AnimalView } from '../../sim/view.js';
import type { Notices } from '../notices.js';

/** One way that the present chase would have gone had the viewer left it alone, played in a worker once there is a change. */
export class Ghosts {
  readonly isOn = signal(true);
  private readonly run = signal<GhostRun | undefined>(undefined);

  constructor(
    private readonly session: Session,
    pool: ReadonlySignal<Pool>,
    notices: Notices,
  ) {
    const isWanted = session.watch(() => session.view.kind.hasGhosts && session.chase.commands.some(isChange));
    effect(() => {
      this.run.value = void session.chases.value;
      if (!isWanted.value) return undefined;
      const work = new AbortController();
      pool.value
        .play('ghosts', [untracked(() => session.chase)], (run) => (this.run.value = run), work.signal)
        .catch(() => work.signal.aborted || notices.tell('The ghosts could not be run.'));
      return () => work.abort();
    });
  }

  /** None until the viewer's first change, and until the run is ready. */
  get animals(): AnimalView[] {
    const { timelyCommands, view } = this.session;
    const isChanged = timelyCommands.some((one) => isChange(one) && one.step * STEP <= view.time);
    return this.isOn.value && isChanged && this.run.value ? ghostsAt(this.run.value, view.time) : [];
  }
}
