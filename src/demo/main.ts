import { LoadingScreen } from './ui/loading-screen.js';

const loading = new LoadingScreen();

/** Runs one stage of start-up. If it fails, the page says which in plain words. */
async function attempt<T>(failure: string, work: () => Promise<T> | T): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(failure, { cause });
  }
}

function hasWebGl2(): boolean {
  const probe = document.createElement('canvas').getContext('webgl2');
  probe?.getExtension('WEBGL_lose_context')?.loseContext();
  return Boolean(probe);
}

async function start(): Promise<void> {
  if (!hasWebGl2()) {
    throw new Error(
      'This page needs WebGL2, which this browser does not offer. Switch hardware acceleration on, or try a current Firefox, Chrome or Safari.',
    );
  }
  loading.show('Fetching the navmesh builder and the renderer…', 0.05);
  const [, { openPage }] = await Promise.all([
    attempt(
      'The WebAssembly that builds the navmesh failed to load. Reload the page, and check that WebAssembly is not blocked.',
      async () => (await import('recast-navigation')).init(),
    ),
    attempt('Part of the page failed to load. Check the connection and reload.', () => import('./ui/page.js')),
  ]);
  await attempt('The hunt could not be started.', () =>
    openPage((share) => loading.show('Building the navmesh…', 0.35 + 0.6 * share)),
  );
  loading.close();
}

start().catch((error: Error) => loading.fail(error));
