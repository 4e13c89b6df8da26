import type { Point } from 'navscent';
import { clamp, mix } from '../../level/noise.js';
import type { AnimalView, WorldView } from '../../sim/view.js';
import type { Lens } from '../camera/lens.js';
import { sceneShown, type Placed } from '../frame.js';
import type { LevelPicker } from '../level-picker.js';
import type { ViewOptions } from '../stage-api.js';

/** Seen from far off, as on the map, things grow so that a metre of model keeps about this many CSS pixels. */
const READABLE = { pixels: 20, most: 2.6 };
/** Beyond this many, giants would hide the ground. */
const CROWD = 150;
/** Metres from the eye within which paws are set on the level itself, and not on the navmesh. */
const CLOSE = 25;
/** Metres. */
export const LEAP = { length: 5, height: 1.1 };

export function blendedPosition({ previousPosition: from, position: to }: AnimalView, blend: number): Point {
  return { x: mix(from.x, to.x, blend), y: mix(from.y, to.y, blend), z: mix(from.z, to.z, blend) };
}

/** Metres off the ground, so many metres into a run of leaps. */
export const leapHeight = (metres: number): number =>
  LEAP.height * Math.abs(Math.sin((Math.PI * metres) / LEAP.length));

/** Times the size of their models at which animals and what they find are drawn. */
export function readableScale({ animals }: WorldView, { distance, focalLength }: Lens, unit: number): number {
  const readable = clamp((READABLE.pixels * distance) / focalLength, unit, READABLE.most * unit);
  return animals.length > CROWD ? mix(unit, readable, 0.3) : readable;
}

/** The animals that may be on screen, the most important first. */
export function placeAnimals(
  world: WorldView,
  blend: number,
  view: ViewOptions,
  lens: Lens,
  level: LevelPicker,
  unit: number,
): Placed[] {
  const scale = readableScale(world, lens, unit);
  const ranks: Placed[][] = [[], [], [], []];
  for (const animal of world.animals) {
    const onMesh = blendedPosition(animal, blend);
    if (onMesh.y > view.cutHeight || !lens.shows(onMesh, 4 * scale)) continue;
    const position = lens.depth(onMesh) < CLOSE * unit ? level.underfoot(onMesh, 0.35 * unit) : onMesh;
    const claims = [
      animal.id === view.selected || animal.steered,
      animal === world.score.subject,
      animal.species === 'hound',
      true,
    ];
    const rank = claims.indexOf(true);
    const heading = mix(animal.previousHeading, animal.heading, blend);
    // A quarry comes out of cover, and goes back into it.
    const size = animal === world.score.subject ? Math.max(0.01, sceneShown(world)) : 1;
    ranks[rank].push({ animal, position, heading, scale: scale * size, watched: rank < 3 });
  }
  return ranks.flat();
}
