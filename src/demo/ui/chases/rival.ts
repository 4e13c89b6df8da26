import { effect, signal, untracked, type ReadonlySignal } from '@preact/signals-core';
import type { Session } from '../../sim/session/session.js';
import type { Order, Result } from '../../sim/trials/play.js';
import type { Pool } from '../../sim/trials/pool.js';
import { Runner } from '../../sim/trials/runner.js';

const SIDES = ['steered', 'unsteered'];

/** At the end of "Be the hound", the chase as the player ran it and as the hound runs it by itself. */
export class Rival {
  readonly runner = new Runner();
  private readonly keys = signal<string[]>([]);

  constructor(session: Session, pool: ReadonlySignal<Pool>) {
    const ended = session.watch(() => session.view.kind.steers === 'hound' && session.view.score.outcome?.time);
    effect(() => {
      const [time, workers, count] = [ended.value, pool.value, session.chases.value];
      untracked(() => {
        const { chase } = session;
        const runs = [chase, { ...chase, commands: chase.commands.filter(({ type }) => type !== 'steer') }];
        this.keys.value = time ? SIDES.map((side) => `${side} ${count} ${time}`) : [];
        void this.runner.play(
          workers,
          new Map<string, Order>(this.keys.value.map((key, at) => [key, { ...runs[at], keeps: 'track' }])),
        );
      });
    });
  }

  /** The player's and then the hound's, each once it has been played. */
  get results(): (Result | undefined)[] {
    return this.keys.value.map((key) => this.runner.result(key));
  }
}
