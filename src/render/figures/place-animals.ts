import type { Point } from 'navscent';
import { mix } from '../../level/countryside/noise.js';
import type { AnimalView, WorldView } from '../../sim/view.js';
import type { Lens } from '../camera/lens.js';
import type { Placed } from '../frame.js';
import type { ViewOptions } from '../stage-api.js';

/** Animals grow as the camera draws back, so that a metre of model keeps about this many CSS pixels. */
const READABLE = { pixels: 27, least: 1.15, most: 2.3 };
/** Beyond this many, giants would hide the ground. */
const CROWD = 150;

export function blendedPosition({ previousPosition: from, position: to }: AnimalView, blend: number): Point {
  return { x: mix(from.x, to.x, blend), y: mix(from.y, to.y, blend), z: mix(from.z, to.z, blend) };
}

/** Times life size, for whatever must be recognised from afar. */
export function readableScale(pixel: number, unit: number): number {
  return Math.min(READABLE.most * unit, Math.max(READABLE.least * unit, READABLE.pixels * pixel));
}

/** The animals that may be on screen, the most important first. */
export function placeAnimals(world: WorldView, blend: number, view: ViewOptions, lens: Lens, unit: number): Placed[] {
  const readable = readableScale(lens.distance / lens.focalLength, unit);
  const scale = world.animals.length > CROWD ? mix(unit, readable, 0.3) : readable;
  const quarry = new Set(world.quarry);
  const ranks: Placed[][] = [[], [], [], []];
  for (const animal of world.animals) {
    const position = blendedPosition(animal, blend);
    if (!lens.shows(position, 4 * scale)) continue;
    const claims = [
      animal.id === view.selected || animal.steered,
      quarry.has(animal.scent),
      animal.species === 'hound',
      true,
    ];
    const rank = claims.indexOf(true);
    const watched = rank < 3;
    if (!watched && position.y > view.cutHeight) continue;
    const heading = mix(animal.previousHeading, animal.heading, blend);
    ranks[rank].push({ animal, position, heading, scale: watched ? scale : scale * 0.85, watched });
  }
  return ranks.flat();
}
