import type { Point } from 'navscent';
import type { Stage } from '../render/stage.js';
import type { ViewOptions } from '../render/stage-api.js';
import type { Verdict } from '../sim/trials/verdict.js';
import type { Snapshot } from '../sim/world/snapshot.js';
import type { App } from './app.js';

export interface PageApi {
  snapshot(): Snapshot & {
    paused: boolean;
    seed: number;
    /** The hounds of the chase without the viewer's changes; none until there is one, and they are ready. */
    ghosts: Point[];
    /** What the viewer's changes did; `null` until there is one, and all its futures are in. */
    verdict: Verdict | null;
    view: ViewOptions;
    drawing: Stage['resources'] & Stage['subject'] & { drawCalls: number };
  };
  /** Advances the world at once, paused or not, and draws it. */
  step(seconds: number): void;
  /** Goes to a `snapshot().time` of the present chase, or the nearest that it has, and draws it. */
  seek(time: number): Promise<void>;
  /** The whole address that plays the present chase again. */
  link(): string;
  /** Where a point of the level is on the page, in CSS pixels. */
  project(point: Point): { x: number; y: number } | undefined;
}

declare global {
  interface Window {
    navscent: PageApi;
  }
}

export function pageApi(
  { session, playback, view, stage, ghosts, futures }: App,
  link: () => string,
  redraw: () => void,
): PageApi {
  return {
    snapshot: () => ({
      ...session.snapshot(),
      paused: playback.paused.value,
      seed: session.chase.seed,
      ghosts: ghosts.animals.flatMap(({ species, position }) => (species === 'hound' ? position : [])),
      verdict: structuredClone(futures.verdict.value ?? null),
      view: structuredClone(view.now),
      drawing: { ...stage.resources, ...stage.subject, drawCalls: stage.drawCalls },
    }),
    step(seconds) {
      if (!Number.isFinite(seconds) || seconds < 0)
        throw new RangeError(`seconds must be a finite number of at least 0, not ${seconds}`);
      session.run(seconds);
      redraw();
    },
    async seek(time) {
      if (!Number.isFinite(time)) throw new RangeError(`time must be a finite number, not ${time}`);
      await session.seek(time);
    },
    link,
    project: (point) => stage.project(point),
  };
}
