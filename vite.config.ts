import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

export default defineConfig({
  base: './',
  resolve: {
    // The demo imports the library by its public names, as a game would.
    alias: [
      { find: /^navscent$/, replacement: source('navscent.ts') },
      { find: /^navscent\/(recast|babylon)$/, replacement: source('$1/index.ts') },
    ],
  },
  worker: { format: 'es' },
  build: { outDir: 'dist/demo', target: 'es2022', chunkSizeWarningLimit: 1500 },
  test: { include: ['tests/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 180_000 },
});
