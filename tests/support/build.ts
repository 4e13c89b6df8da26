import { execSync } from 'node:child_process';

/** The browser, command and package tests run what was built, so it must be fresh. */
export default function build() {
  // Vitest sets NODE_ENV to "test", which would make this a development build.
  execSync('npm run -s build', { stdio: 'pipe', env: { ...process.env, NODE_ENV: 'production' } });
}
