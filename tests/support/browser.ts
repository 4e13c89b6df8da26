import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];

/** `CHROMIUM_PATH` if it is set; otherwise a browser on the PATH, in its usual place, or installed by Playwright. */
export function findChromium() {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const usual = [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    chromium.executablePath(),
  ];
  return (process.env.CHROMIUM_PATH ? [process.env.CHROMIUM_PATH] : [...onPath, ...usual]).find((path) =>
    existsSync(path),
  );
}

export function launch(flags = []) {
  return chromium.launch({
    executablePath: findChromium(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-background-networking', ...flags],
  });
}

export const desktop = { viewport: { width: 1280, height: 800 } };
export const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/**
 * Runs in the page. Animation frames then come only from `window.runFrame(seconds)`, so the hunt stands still between a
 * test's steps and a software renderer does not hog the processor. Timers of seconds, which take notices away, go by
 * the same clock.
 */
export function takeOverFrames() {
  let waiting = [];
  let timers = [];
  let startedAt;
  let elapsed;
  window.requestAnimationFrame = (callback) => {
    if (elapsed === undefined) startedAt = performance.now();
    return waiting.push(callback);
  };
  const { setTimeout } = window;
  window.setTimeout = (callback, delay, ...rest) =>
    delay >= 2000 ? -timers.push({ callback, at: (elapsed ?? 0) + delay }) : setTimeout(callback, delay, ...rest);
  window.runFrame = (seconds = 0) => {
    const due = waiting;
    waiting = [];
    elapsed = (elapsed ?? 0) + seconds * 1000;
    for (const { callback, at } of timers) if (at <= elapsed) callback();
    timers = timers.filter(({ at }) => at > elapsed);
    // Within a frame no time passes, so the page never cuts its stepping short on a slow machine.
    const began = performance.now();
    performance.now = () => began;
    for (const callback of due) callback(startedAt + elapsed);
    delete performance.now;
  };
}
