import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export const FIRST_RELEASE = 'b5bcaf2';

/** The library as it was at an earlier commit, to be timed beside the present one. */
export async function libraryAt(commit) {
  const folder = mkdtempSync(join(tmpdir(), 'navscent-'));
  try {
    const archive = execFileSync('git', ['archive', commit, 'src', 'package.json'], { maxBuffer: 2 ** 28 });
    execFileSync('tar', ['-x', '-C', folder], { input: archive });
    return await import(pathToFileURL(join(folder, 'src/navscent.ts')).href);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
