import { Worker, type MessagePort } from 'node:worker_threads';
import { expose, wrap } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import type { Ground } from '../level/ground.js';
import { Player } from '../sim/trials/player.js';
import { Pool } from '../sim/trials/pool.js';

/** One thread needs no worker. */
export function poolOfThreads(ground: Ground, threads: number): Pool {
  return new Pool(ground, threads, (onFault) => {
    if (threads === 1) return { player: new Player(), end: (): void => {} };
    // The command is bundled as one file, which is therefore also each worker's.
    const worker = new Worker(new URL(import.meta.url)).on('error', onFault);
    return { player: wrap<Player>(nodeEndpoint(worker)), end: (): void => void worker.terminate() };
  });
}

/** A worker's whole job. */
export const answerHunts = (port: MessagePort): void => expose(new Player(), nodeEndpoint(port));
