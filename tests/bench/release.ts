import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';

/** What the present code is timed against, to show a slowdown. */
export const LAST_RELEASE = '6bc0282';

async function inScratchFolder(use) {
  const folder = mkdtempSync(join(tmpdir(), 'navscent-'));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function checkOut(commit, folder) {
  const archive = execFileSync('git', ['archive', commit, 'src', 'assets', 'package.json'], { maxBuffer: 2 ** 28 });
  execFileSync('tar', ['-x', '-C', folder], { input: archive });
}

/** The library as it was at an earlier commit, to be timed beside the present one. */
export function libraryAt(commit) {
  return inScratchFolder((folder) => {
    checkOut(commit, folder);
    return import(pathToFileURL(join(folder, 'src/navscent.ts')).href);
  });
}

/** All that some files of `src` export, bundled as the command is, with a Recast of its own. Without a commit, of the working tree. */
export function bundleOf(files, commit?) {
  return inScratchFolder(async (folder) => {
    if (commit) checkOut(commit, folder);
    symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
    // The last release has one folder where the working tree has two.
    const source = (path) =>
      commit ? resolve(folder, 'src', path.replace(/^(library|demo)\//, '')) : resolve('src', path);
    const lines = ['recast-navigation', ...files.map(source)].map((path) => `export * from ${JSON.stringify(path)};`);
    const input = join(folder, 'entry.js');
    writeFileSync(input, lines.join('\n'));
    const alias = [
      { find: /^navscent$/, replacement: source('library/navscent.ts') },
      { find: /^navscent\/recast$/, replacement: source('library/recast/index.ts') },
    ];
    const output = { codeSplitting: false, entryFileNames: 'bundle.mjs' };
    await build({
      configFile: false,
      logLevel: 'error',
      root: folder,
      resolve: { alias },
      ssr: { noExternal: true },
      build: { ssr: true, rolldownOptions: { input, output } },
    });
    return import(pathToFileURL(join(folder, 'dist/bundle.mjs')).href);
  });
}
