import { once } from 'node:events';
import { Worker, workerData, type MessagePort } from 'node:worker_threads';
import { init } from 'recast-navigation';
import { groundFrom, partsOf, type GroundParts } from '../level/build-ground.js';
import type { Ground } from '../level/ground.js';
import type { SetUp } from '../sim/chases/chase.js';
import type { Odds, Runner } from '../sim/odds/odds.js';
import { runHunt } from '../sim/scenarios/trial.js';

/** Plays the odds on so many threads. One needs no worker. */
export async function playOnThreads(odds: Odds, ground: Ground, threads: number, onHunt: () => void): Promise<void> {
  const count = Math.min(threads, odds.total);
  if (count === 1) return odds.play([(setUp): ReturnType<Runner> => Promise.resolve(runHunt(ground, setUp))], onHunt);
  // The command is bundled as one file, which is therefore also each worker's.
  const start = (): Worker => new Worker(new URL(import.meta.url), { workerData: partsOf(ground) });
  const workers = Array.from({ length: count }, start);
  try {
    await odds.play(workers.map(runnerOn), onHunt);
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}

function runnerOn(worker: Worker): Runner {
  return async (setUp) => {
    worker.postMessage(setUp);
    const [hunt] = await once(worker, 'message');
    return hunt;
  };
}

/** A worker's whole job. */
export async function answerHunts(port: MessagePort): Promise<void> {
  await init();
  const ground = groundFrom(...(workerData as GroundParts));
  port.on('message', (setUp: SetUp) => port.postMessage(runHunt(ground, setUp)));
}
