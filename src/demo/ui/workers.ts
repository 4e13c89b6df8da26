import { computed, effect, type ReadonlySignal } from '@preact/signals-core';
import { wrap } from 'comlink';
import type { Player } from '../sim/trials/player.js';
import { Pool, type Thread } from '../sim/trials/pool.js';
import type { Session } from '../sim/session/session.js';

/** Each holds a copy of the level, and one core is left to the live hunt. */
const WORKERS = Math.max(1, Math.min(6, navigator.hardwareConcurrency - 1));

function startWorker(onFault: (error: unknown) => void): Thread {
  const worker = new Worker(new URL('./pool-worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('error', (event) => (event.preventDefault(), onFault(new Error(event.message))));
  return { player: wrap<Player>(worker), end: () => worker.terminate() };
}

/** The page's one pool of workers, on whichever ground is in use. */
export function poolFor({ groundInUse }: Session): ReadonlySignal<Pool> {
  const pool = computed(() => new Pool(groundInUse.value, WORKERS, startWorker));
  effect(() => pool.value.close.bind(pool.value));
  return pool;
}
