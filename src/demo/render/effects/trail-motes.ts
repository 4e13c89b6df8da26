import type { Point, ScentField, ScentGraph } from 'navscent';
import { hash } from '../../level/noise.js';
import { blend, paint, type Paint } from '../../level/shapes.js';
import type { Frame } from '../frame.js';
import { rampPosition, scentColour } from '../palette.js';
import { Shape, type Sprites } from './sprites.js';

/** Strengths read in a frame; on a large level the survey takes several frames to come round. */
const READS = 6000;
const MAX_SCENTS = 3;
const MAX_PATCHES = 2000;
/** Over more fresh ground than this many would cover, motes thin out evenly. */
const MAX_MOTES = 260;
/** The place on the ramp from which ground gives off motes. */
const FRESH = 0.64;
const white = paint('#ffffff');

interface Patch {
  readonly centre: Point;
  readonly radius: number;
  readonly colour: Paint;
  /** From 0 to 1. */
  readonly freshness: number;
}

/** Sparks that rise from the fresh part of a hunted trail, so that it reads as a smell and not as paint. */
export class TrailMotes {
  private readonly patches = new Map<number, Patch>();
  private surveyed: { field: ScentField; refs: ScentGraph['refs'] } | undefined;
  private next = 0;

  draw(air: Sprites, frame: Frame): void {
    const { world, view, clock, unit } = frame;
    this.survey(
      world.field,
      world.quarry.filter((scent) => view.shownScents?.includes(scent) ?? true).slice(0, MAX_SCENTS),
    );
    if (view.noseOnly) return;
    const density = MAX_MOTES / (2 * this.patches.size);
    for (const [ref, { centre, radius, colour, freshness }] of this.patches) {
      for (let mote = 0; mote < 2 && centre.y < view.cutHeight; mote++) {
        if (hash(ref, mote + 20) > density) continue;
        const cycle = clock / 2.8 + hash(ref, mote);
        const age = cycle % 1;
        const chance = (axis: number): number => hash(ref + Math.floor(cycle) * 977, mote * 3 + axis + 2) * 2 - 1;
        const at = {
          x: centre.x + chance(0) * radius + 0.5 * world.wind.x * age * age,
          y: centre.y + (0.1 + 1.3 * age) * unit,
          z: centre.z + chance(1) * radius + 0.5 * world.wind.z * age * age,
        };
        const size = Math.max(0.11 * unit, 3.4 * frame.pixelAt(at)) * (1 + 0.35 * chance(2));
        air.add({ shape: Shape.glow, at, radius: size, colour, opacity: freshness * Math.sin(age * Math.PI) });
      }
    }
  }

  private survey(field: ScentField, scents: readonly string[]): void {
    const { graph } = field;
    if (this.surveyed?.field !== field || this.surveyed.refs !== graph.refs || scents.length === 0)
      this.patches.clear();
    this.surveyed = { field, refs: graph.refs };
    const { refs } = graph;
    for (let left = scents.length && Math.min(refs.length, READS / scents.length); left > 0; left--) {
      this.next = (this.next + 1) % refs.length;
      const ref = refs[this.next];
      const scent = scents.find((candidate) => rampPosition(field.smell(ref, candidate)) > FRESH);
      this.patches.delete(ref);
      if (scent === undefined || this.patches.size >= MAX_PATCHES) continue;
      this.patches.set(ref, {
        centre: graph.centre(ref),
        radius: 0.45 * Math.sqrt(graph.area(ref)),
        colour: blend(paint(scentColour(scent)), white, 0.5),
        freshness: Math.min(1, (1.3 * (rampPosition(field.smell(ref, scent)) - FRESH)) / (1 - FRESH)),
      });
    }
  }
}
