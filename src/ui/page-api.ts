import type { Point } from 'navscent';
import type { Stage } from '../render/stage.js';
import type { Session } from '../sim/session.js';
import type { Snapshot } from '../sim/snapshot.js';

export interface PageApi {
  snapshot(): Snapshot & {
    paused: boolean;
    seed: number;
    view: Stage['view'];
    drawing: Stage['resources'] & { drawCalls: number };
  };
  /** Advances the world at once, paused or not, and draws it. */
  step(seconds: number): void;
  /** Where a point of the level is on the page, in CSS pixels. */
  project(point: Point): { x: number; y: number } | undefined;
}

declare global {
  interface Window {
    navscent: PageApi;
  }
}

export function pageApi(session: Session, stage: Stage, redraw: () => void): PageApi {
  return {
    snapshot: () => ({
      ...session.snapshot(),
      paused: session.paused,
      seed: session.seed,
      view: structuredClone(stage.view),
      drawing: { ...stage.resources, drawCalls: stage.drawCalls },
    }),
    step(seconds) {
      if (!Number.isFinite(seconds) || seconds < 0)
        throw new RangeError(`seconds must be a finite number of at least 0, not ${seconds}`);
      session.run(seconds);
      redraw();
    },
    project: (point) => stage.project(point),
  };
}
