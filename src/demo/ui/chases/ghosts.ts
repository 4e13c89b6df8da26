import { effect, signal, untracked, type ReadonlySignal } from '@preact/signals-core';
import { STEP } from '../../sim/basics/clock.js';
import { isChange } from '../../sim/plans/command.js';
import type { Session } from '../../sim/session/session.js';
import { ghostsAt } from '../../sim/trials/film.js';
import { leftAlone } from '../../sim/trials/futures.js';
import type { Order } from '../../sim/trials/play.js';
import type { Pool } from '../../sim/trials/pool.js';
import { Runner } from '../../sim/trials/runner.js';
import type { AnimalView } from '../../sim/view.js';
import type { Notices } from '../notices.js';

/** One way that the present chase would have gone had the viewer left it alone, played in a worker once there is a change. */
export class Ghosts {
  readonly isOn = signal(true);
  private readonly runner = new Runner();

  constructor(
    private readonly session: Session,
    pool: ReadonlySignal<Pool>,
    notices: Notices,
  ) {
    const isWanted = session.watch(() => !session.view.kind.whyNoTrials && session.chase.commands.some(isChange));
    effect(() => {
      const [key, workers, order] = [`${session.chases.value}`, pool.value, untracked(() => leftAlone(session.chase))];
      const orders = new Map<string, Order>(isWanted.value ? [[key, { ...order, keeps: 'film' }]] : []);
      untracked(() => void this.runner.play(workers, orders));
    });
    this.runner.state.subscribe((state) => state === 'failed' && notices.tell('The ghosts could not be run.'));
  }

  /** None until the viewer's first change, and until the run is ready. */
  get animals(): AnimalView[] {
    const { timely, view, chases } = this.session;
    const { film } = this.runner.result(`${chases.value}`) ?? {};
    const isChanged = timely.commands.some((one) => isChange(one) && one.step * STEP <= view.time);
    return this.isOn.value && isChanged && film ? ghostsAt(film, view.time) : [];
  }
}
