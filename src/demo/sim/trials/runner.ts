import { batch, signal } from '@preact/signals-core';
import type { Order, Result } from './play.js';
import type { Pool } from './pool.js';

/**
 * The one way to play many chases: orders go in, each under a key, and results come out as they arrive. What it has played
 * for a key it keeps, for as long as that key is asked for on the same ground.
 */
export class Runner {
  readonly state = signal<'running' | 'stopped' | 'failed'>('stopped');
  /** Of the orders that were last given. An effect that reads it, or a result, runs again as results arrive. */
  readonly done = signal(0);
  private readonly changes = signal(0);
  private results = new Map<string, Result>();
  private pool: Pick<Pool, 'play'> | undefined;
  private work: AbortController | undefined;
  /** What made it fail. */
  error: unknown;

  result(key: string): Result | undefined {
    void this.changes.value;
    return this.results.get(key);
  }

  /** Plays those that are missing, in their order. Resolves to whether it got through them all. */
  async play(pool: Pick<Pool, 'play'>, orders: ReadonlyMap<string, Order>): Promise<boolean> {
    this.work?.abort();
    const { signal: stopped } = (this.work = new AbortController());
    this.results = new Map([...this.results].filter(([key]) => pool === this.pool && orders.has(key)));
    this.pool = pool;
    const missing = [...orders].filter(([key]) => !this.results.has(key));
    const take = (result: Result, at: number): void => (this.results.set(missing[at][0], result), this.report());
    batch(() => (this.report(), (this.state.value = 'running')));
    try {
      await pool.play(
        missing.map(([, order]) => order),
        take,
        stopped,
      );
      if (!stopped.aborted) this.state.value = 'stopped';
      return !stopped.aborted;
    } catch (error) {
      if (!stopped.aborted) [this.error, this.state.value] = [error, 'failed'];
      return false;
    }
  }

  /** Chases under way are dropped. */
  stop(): void {
    this.work?.abort();
    this.state.value = 'stopped';
  }

  private report(): void {
    batch(() => {
      this.done.value = this.results.size;
      this.changes.value = this.changes.peek() + 1;
    });
  }
}
