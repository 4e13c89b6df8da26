import { batch, computed, effect, signal, untracked, type ReadonlySignal } from '@preact/signals-core';
import type { Chase } from '../../sim/chases/chase.js';
import { branchOf, FUTURES, futureOf, isChange, type Future } from '../../sim/chases/futures.js';
import { kindOf } from '../../sim/chases/sentences.js';
import { verdictOn, type Pair, type Verdict } from '../../sim/chases/verdict.js';
import { STEP } from '../../sim/habitat.js';
import type { Pool } from '../../sim/pool/pool.js';
import type { Session } from '../../sim/session/session.js';
import type { Notices } from '../notices.js';

/** The viewer's chase, which is being judged. */
interface Case {
  readonly chase: Session['chase'];
  readonly subject: string;
}

const keyOf = ({ scenario, ...rest }: Chase): string => JSON.stringify([scenario.id, rest]);

/** Plays the present chase many times over in the pool, with the viewer's changes and without, and gives the verdict. */
export class Futures {
  /** In order of luck, each with the changes and then without. One that is still out leaves a hole. */
  readonly played = signal<readonly (Future | undefined)[]>([]);
  /** Indices into that: the one on screen in place of the viewer's own chase, and the one pointed at. */
  readonly watched = signal<number | undefined>(undefined);
  readonly pointedAt = signal<number | undefined>(undefined);
  readonly verdict = computed((): Verdict | undefined => {
    const [judged, played] = [this.judged.value, this.played.value];
    if (!judged || played.includes(undefined)) return undefined;
    const pairs = Array.from({ length: FUTURES }, (_, luck) => played.slice(2 * luck, 2 * luck + 2) as unknown as Pair);
    return verdictOn(pairs, judged.chase.commands, judged.chase.settings, judged.subject);
  });
  private readonly judged = signal<Case | undefined>(undefined);
  /** The commands of the future that is being watched, which is not itself to be judged. */
  private borrowed: Chase['commands'];
  /** What has been played for the last case. A further change leaves the side without changes as it was. */
  private known = new Map<string, Future>();

  constructor(
    private readonly session: Session,
    pool: ReadonlySignal<Pool>,
    private readonly notices: Notices,
  ) {
    const isWatching = session.watch(() => session.chase.commands === this.borrowed);
    isWatching.subscribe((is) => is || (this.watched.value = undefined));
    const key = session.watch(() => {
      const chase = (isWatching.value && this.judged.peek()?.chase) || this.present;
      return session.view.kind.hasGhosts && chase.commands.some(isChange) && keyOf(chase);
    });
    pool.subscribe(() => this.known.clear());
    effect(() => {
      const [isWanted, workers, work] = [key.value, pool.value, new AbortController()];
      untracked(() => batch(() => (isWanted ? this.judge(workers, work.signal) : this.forget())));
      return () => work.abort();
    });
  }

  /** Whether the viewer's changes have begun, at the moment that is on screen. */
  get haveBranched(): boolean {
    const judged = this.judged.value;
    return judged !== undefined && this.session.view.time >= (branchOf(judged.chase) - 0.5) * STEP;
  }

  /** Plays one of them from where it branches off, or with none the viewer's own chase. */
  watch(index: number | undefined): void {
    const { session } = this;
    const { chase: own } = this.judged.value ?? {};
    if (!own) return;
    const chase = index === undefined ? own : futureOf(own, index >> 1, index % 2 === 0);
    this.borrowed = index === undefined ? undefined : chase.commands;
    batch(() => (session.restart(chase), (this.watched.value = index)));
    void session.seek(branchOf(own) * STEP);
  }

  private get present(): Session['chase'] {
    return { ...this.session.chase, commands: this.session.timelyCommands };
  }

  private forget(): void {
    [this.judged.value, this.played.value] = [undefined, []];
  }

  private judge(pool: Pool, stopped: AbortSignal): void {
    const chase = this.present;
    const all = Array.from({ length: 2 * FUTURES }, (_, index) => futureOf(chase, index >> 1, index % 2 === 0));
    const keys = all.map(keyOf);
    const known = (this.known = new Map([...this.known].filter(([key]) => keys.includes(key))));
    const show = (): void => void (this.played.value = keys.map((key) => known.get(key)));
    this.judged.value = { chase, subject: kindOf(this.session.view.score.firstSubject) };
    show();
    const missing = all.filter((_, index) => !known.has(keys[index]));
    pool
      .play('future', missing, (future, index) => (known.set(keyOf(missing[index]), future), show()), stopped)
      .catch(
        () => stopped.aborted || (this.forget(), this.notices.tell('A worker failed, so your change has no verdict.')),
      );
  }
}
