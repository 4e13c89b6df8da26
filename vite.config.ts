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
  // Level loaders are imported on demand; found late, they would make the development server reload the page.
  optimizeDeps: {
    include: [
      'earcut',
      '@gltf-transform/core',
      '@gltf-transform/extensions',
      'meshoptimizer/decoder',
      'draco3dgltf/draco_decoder_gltf_nodejs.js',
    ],
  },
  worker: { format: 'es' },
  build: { outDir: 'dist/demo', target: 'es2022', chunkSizeWarningLimit: 1500 },
  test: { include: ['tests/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 180_000 },
});
