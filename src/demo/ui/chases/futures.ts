import { batch, computed, effect, signal, untracked, type ReadonlySignal } from '@preact/signals-core';
import { STEP } from '../../sim/basics/clock.js';
import type { Chase } from '../../sim/plans/chase.js';
import { isChange } from '../../sim/plans/command.js';
import type { Session } from '../../sim/session/session.js';
import { nameOf } from '../../sim/story/sentences.js';
import { branchOf, futureOf, FUTURES } from '../../sim/trials/futures.js';
import type { Pool } from '../../sim/trials/pool.js';
import { Runner } from '../../sim/trials/runner.js';
import { verdictOn, type Pair, type Verdict } from '../../sim/trials/verdict.js';
import type { Notices } from '../notices.js';

/** Milliseconds for which a verdict stays, at least, though the next chase has begun. */
const READ_IN = 15_000;

/** The viewer's chase, which is being judged. */
interface Case {
  readonly chase: Session['chase'];
  readonly subject: string;
  readonly pool: Pool;
  /** Of the session's `acts`, and of its futures: by turns with the changes and without. */
  readonly acts: number;
  readonly keys: readonly string[];
}

const keyOf = ({ scenario, ...rest }: Chase): string => JSON.stringify([scenario.id, scenario.own, rest]);
const futureAt = (chase: Chase, index: number): Chase => futureOf(chase, index >> 1, index % 2 === 0);

/** Plays the viewer's chase many times over in the pool, with their changes and without, and gives the verdict. */
export class Futures {
  /** In order of luck, each with the changes and then without. One that is still out leaves a hole. */
  readonly played = computed(() => this.judged.value?.keys.map((key) => this.runner.result(key)) ?? []);
  /** Indices into that: the one on screen in place of the viewer's own chase, and the one pointed at. */
  readonly watched = computed(() => {
    const key = this.session.detour.value && keyOf(this.session.chase);
    return this.judged.value?.keys.findIndex((other) => other === key) ?? -1;
  });
  readonly pointedAt = signal<number | undefined>(undefined);
  readonly verdict = computed((): Verdict | undefined => {
    const [judged, played] = [this.judged.value, this.played.value];
    if (!judged || played.includes(undefined)) return undefined;
    const pairs = Array.from({ length: FUTURES }, (_, luck) => played.slice(2 * luck, 2 * luck + 2) as unknown as Pair);
    return verdictOn(pairs, judged.chase.commands, judged.chase.settings, judged.subject);
  });
  /** Whether the hunt has gone on to another chase by itself. */
  readonly isOfLastChase = signal(false);
  readonly judged = signal<Case | undefined>(undefined);
  private readonly runner = new Runner();

  constructor(
    private readonly session: Session,
    pool: ReadonlySignal<Pool>,
    notices: Notices,
  ) {
    const isRead = signal(false);
    effect(() => {
      isRead.value = false;
      const timer = this.verdict.value && setTimeout(() => (isRead.value = true), READ_IN);
      return () => clearTimeout(timer);
    });
    const key = session.watch(() => keyOf(session.detour.value?.own.timely ?? session.timely));
    effect(() => {
      const [present, acts, workers] = [key.value, session.acts.value, pool.value];
      const mayGo = isRead.value;
      if (!session.detour.value) untracked(() => batch(() => this.follow(present, acts, workers, mayGo)));
    });
    this.runner.state.subscribe((state) => {
      if (state !== 'failed') return;
      this.judged.value = undefined;
      notices.tell('A worker failed, so your change has no verdict.');
    });
  }

  /** Whether the chase on screen is the one that is judged, or one of its futures, and the viewer's changes have begun. */
  get haveBranched(): boolean {
    const [judged, { view, detour }] = [this.judged.value, this.session];
    const isOnScreen = detour.value ? this.watched.value >= 0 : !this.isOfLastChase.value;
    return judged !== undefined && isOnScreen && view.time >= (branchOf(judged.chase) - 0.5) * STEP;
  }

  /** Plays one of them from where it branches off. */
  watch(index: number): void {
    const { chase } = this.judged.value ?? {};
    const title = `future ${(index >> 1) + 1}, ${index % 2 ? 'without' : 'with'} your changes`;
    if (chase) this.session.startDetour(title, futureAt(chase, index), branchOf(chase) * STEP);
  }

  private follow(key: string, acts: number, pool: Pool, isRead: boolean): void {
    const judged = this.judged.value?.pool === pool ? this.judged.value : undefined;
    const isSame = judged !== undefined && keyOf(judged.chase) === key;
    const { timely: chase, view } = this.session;
    const hasMovedOn = judged?.acts === acts && !isSame;
    const isNext = hasMovedOn && (chase.start !== judged.chase.start || view.kind.follows === 'the same again');
    this.isOfLastChase.value = isNext && !isRead;
    if (isSame) return void (this.judged.value = judged.acts === acts ? judged : { ...judged, acts });
    if (this.isOfLastChase.value) return;
    const isWanted = !view.kind.whyNoTrials && chase.commands.some(isChange);
    const all = Array.from({ length: isWanted ? 2 * FUTURES : 0 }, (_, index) => futureAt(chase, index));
    // A further change leaves the side without changes as it was, and the runner keeps that.
    void this.runner.play(pool, new Map(all.map((future) => [keyOf(future), { ...future, keeps: 'track' }])));
    const subject = nameOf(view.score.subject);
    this.judged.value = isWanted ? { chase, subject, pool, acts, keys: all.map(keyOf) } : undefined;
  }
}
