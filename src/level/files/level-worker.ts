import { buildLevel } from './build-level.js';
import { LevelError, messageOf } from './level-error.js';
import type { WorkerReply, WorkerRequest } from './worker-messages.js';

function reply(message: WorkerReply, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

self.addEventListener('message', async ({ data: { files, settings } }: MessageEvent<WorkerRequest>) => {
  try {
    const read = await Promise.all(
      files.map(async (file) => ({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) })),
    );
    const built = await buildLevel(read, settings, (share) => reply({ type: 'progress', share }));
    const { positions, indices } = built.level.triangles;
    reply({ type: 'built', built }, [positions.buffer, indices.buffer, built.navMeshBytes.buffer]);
  } catch (error) {
    const reason = error instanceof LevelError ? error.reason : `it could not be read (${messageOf(error)})`;
    reply({ type: 'refused', reason, isMisfit: error instanceof LevelError && error.isMisfit });
  }
});
