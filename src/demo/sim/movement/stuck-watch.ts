import type { Point } from 'navscent';
import { distance } from '../basics/space.js';
import type { AnimalView, WorldView } from '../view.js';

/** An animal that means to move, and stays within this many metres for this many seconds, is stuck. */
const STUCK_WITHIN = 0.5;
const STUCK_AFTER = 10;

/** Watches a world, step by step, for animals that are stuck or off the mesh. */
export class StuckWatch {
  readonly stuck = new Set<number>();
  readonly offMesh = new Set<number>();
  /** Seconds: the nearest that any animal came to being stuck. */
  longestHold = 0;
  private readonly marks = new WeakMap<AnimalView, { position: Point; time: number }>();

  inspect({ animals, time }: WorldView): void {
    for (const animal of animals) {
      const { position } = animal;
      const mark = this.marks.get(animal);
      if (!animal.isOnMesh || !Number.isFinite(position.x + position.y + position.z)) this.offMesh.add(animal.id);
      if (!mark || !animal.wantsToMove || distance(mark.position, position) > STUCK_WITHIN) {
        this.marks.set(animal, { position, time });
      } else {
        this.longestHold = Math.max(this.longestHold, time - mark.time);
        if (time - mark.time > STUCK_AFTER) this.stuck.add(animal.id);
      }
    }
  }
}
