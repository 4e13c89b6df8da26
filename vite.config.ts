import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { notices } from './vite.notices.js';

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

const { gather, write } = notices();

// `vite build` makes the page, and `vite build --ssr` the command, each with its dependencies inside.
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: write,
  resolve: {
    // The demo imports the library by its public names, as a game would.
    alias: [
      { find: /^navscent$/, replacement: source('library/navscent.ts') },
      { find: /^navscent\/(recast|babylon|three)$/, replacement: source('library/$1/index.ts') },
    ],
  },
  // Level loaders are imported on demand; found late, they would make the development server reload the page.
  optimizeDeps: {
    include: [
      'comlink',
      'earcut',
      'three/addons/loaders/FBXLoader.js',
      '@gltf-transform/core',
      '@gltf-transform/extensions',
      'meshoptimizer/decoder',
      'draco3dgltf/draco_decoder_gltf_nodejs.js',
    ],
  },
  // lil-gui's icon font is a data: address, which a content security policy may forbid.
  css: { postcss: { plugins: [{ postcssPlugin: 'no-fonts', AtRule: { 'font-face': (rule) => void rule.remove() } }] } },
  worker: { format: 'es', plugins: () => [gather()] },
  ssr: isSsrBuild ? { noExternal: true } : undefined,
  build: isSsrBuild
    ? {
        outDir: 'dist/cli',
        copyPublicDir: false,
        rolldownOptions: { input: { navscent: source('demo/cli/command.ts') }, output: { codeSplitting: false } },
      }
    : { outDir: 'dist/demo', target: 'es2022', chunkSizeWarningLimit: 1500 },
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/support/build.ts',
    // The default leaves a core to the runner, which on two is half.
    maxWorkers: Math.max(2, Math.floor(availableParallelism() / 2)),
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
}));
