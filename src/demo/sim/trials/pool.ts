import { partsOf } from '../../level/build-ground.js';
import type { Ground } from '../../level/ground.js';
import type { Order, Result } from './play.js';
import type { Player } from './player.js';

/** Milliseconds that a cancelled chase may run on. Ending its worker would throw away the compiled code too. */
const GRACE = 1000;

/** A player in a worker, or in this thread. */
export interface Thread {
  readonly player: Pick<Player, 'open' | 'play'>;
  end(): void;
}

interface Batch {
  readonly waiting: [index: number, order: Order][];
  take(index: number, result: Result): void;
  fail(error: unknown): void;
}

/** Plays lists of chases on one ground. The latest list goes first, and threads start when they are first needed. */
export class Pool {
  private batches: Batch[] = [];
  /** With the list that each is working on. */
  private readonly threads = new Map<Thread, Batch | undefined>();

  /** A thread calls `onFault` if it dies. */
  constructor(
    private readonly ground: Ground,
    private readonly size: number,
    private readonly start: (onFault: (error: unknown) => void) => Thread,
  ) {}

  /** Rejects as soon as a chase fails or the signal aborts, and reports nothing after that. */
  play(
    orders: readonly Order[],
    onResult: (result: Result, index: number) => void,
    signal?: AbortSignal,
  ): Promise<void> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      let left = orders.length;
      if (left === 0) return resolve();
      const batch: Batch = {
        waiting: [...orders.entries()].reverse(),
        take: (index, result) => {
          if (!this.batches.includes(batch)) return;
          onResult(result, index);
          if (--left === 0) resolve(this.drop(batch));
        },
        fail: (error) => (this.drop(batch), reject(error)),
      };
      signal?.addEventListener('abort', () => batch.fail(signal.reason));
      this.batches.push(batch);
      this.dispatch();
    });
  }

  close(): void {
    for (const batch of this.batches) batch.fail(new Error('The pool was closed'));
    for (const thread of this.threads.keys()) this.end(thread);
  }

  private drop(batch: Batch): void {
    this.batches = this.batches.filter((other) => other !== batch);
    for (const [thread, work] of this.threads) {
      if (work === batch) setTimeout(() => this.threads.get(thread) === batch && this.end(thread), GRACE);
    }
  }

  private dispatch(): void {
    for (;;) {
      const batch = this.batches.findLast(({ waiting }) => waiting.length > 0);
      const thread = batch && this.idleThread();
      const next = thread && batch.waiting.pop();
      if (!next) return;
      void this.run(thread, batch, ...next);
    }
  }

  private async run(thread: Thread, batch: Batch, index: number, order: Order): Promise<void> {
    this.threads.set(thread, batch);
    try {
      const result = await thread.player.play(order);
      if (this.threads.has(thread)) this.threads.set(thread, undefined);
      batch.take(index, result);
      this.dispatch();
    } catch (error) {
      this.end(thread, error);
    }
  }

  private idleThread(): Thread | undefined {
    for (const [thread, work] of this.threads) if (!work) return thread;
    if (this.threads.size >= this.size) return undefined;
    const thread: Thread = this.start((error) => this.end(thread, error));
    thread.player.open(partsOf(this.ground));
    return thread;
  }

  /** Its list fails with it. */
  private end(thread: Thread, error?: unknown): void {
    const batch = this.threads.get(thread);
    this.threads.delete(thread);
    thread.end();
    batch?.fail(error);
    this.dispatch();
  }
}
