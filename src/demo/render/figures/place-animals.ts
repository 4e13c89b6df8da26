import type { Point } from 'navscent';
import { mix } from '../../level/noise.js';
import type { AnimalView, WorldView } from '../../sim/view.js';
import type { Lens } from '../camera/lens.js';
import { sceneShown, type Placed } from '../frame.js';
import type { ViewOptions } from '../stage-api.js';

/** Animals grow as the camera draws back, so that a metre of model keeps about this many CSS pixels. */
const READABLE = { pixels: 27, least: 1.15, most: 2.1 };
/** Beyond this many, giants would hide the ground. */
const CROWD = 150;
const MAX_SPREAD = 16;
/** Metres. */
const LEAP = { length: 5, height: 1.9 };

const isHound = ({ animal }: Placed): boolean => animal.species === 'hound';

export function blendedPosition({ previousPosition: from, position: to }: AnimalView, blend: number): Point {
  return { x: mix(from.x, to.x, blend), y: mix(from.y, to.y, blend), z: mix(from.z, to.z, blend) };
}

/** Metres off the ground, so many metres into a run of leaps. */
export const leapHeight = (metres: number): number =>
  LEAP.height * Math.abs(Math.sin((Math.PI * metres) / LEAP.length));

/** Times life size, for whatever must be recognised from afar. */
export function readableScale(pixel: number, unit: number): number {
  return Math.min(READABLE.most * unit, Math.max(READABLE.least * unit, READABLE.pixels * pixel));
}

/** Animals are drawn larger than they walk, so a close pack is eased apart, by at most a share of the excess. */
function spreadApart(pack: readonly Placed[], unit: number): Placed[] {
  return pack.map((placed) => {
    const { position, scale } = placed;
    let [x, z] = [0, 0];
    for (const { position: other } of pack) {
      const gap = Math.hypot(position.x - other.x, position.z - other.z);
      if (Math.abs(position.y - other.y) > unit) continue;
      // Softened at no distance, where the direction would flip about.
      const push = (0.7 * Math.max(0, 1.35 * scale - gap)) / (gap + 0.3 * unit);
      x += (position.x - other.x) * push;
      z += (position.z - other.z) * push;
    }
    const share = Math.min(1, (0.9 * (scale - unit)) / Math.hypot(x, z));
    return { ...placed, position: { x: position.x + x * share, y: position.y, z: position.z + z * share } };
  });
}

/** The animals that may be on screen, the most important first. */
export function placeAnimals(world: WorldView, blend: number, view: ViewOptions, lens: Lens, unit: number): Placed[] {
  const readable = readableScale(lens.distance / lens.focalLength, unit);
  const scale = world.animals.length > CROWD ? mix(unit, readable, 0.3) : readable;
  const quarry = new Set(world.quarry);
  const ranks: Placed[][] = [[], [], [], []];
  for (const animal of world.animals) {
    const { x, y, z } = blendedPosition(animal, blend);
    const position = { x, y: y + leapHeight(animal.leapt ?? 0) * unit, z };
    if (y > view.cutHeight || !lens.shows(position, 4 * scale)) continue;
    const claims = [
      animal.id === view.selected || animal.steered,
      quarry.has(animal.scent),
      animal.species === 'hound',
      true,
    ];
    const rank = claims.indexOf(true);
    const watched = rank < 3;
    const heading = mix(animal.previousHeading, animal.heading, blend);
    // A quarry comes out of cover, and goes back into it.
    const size = (watched ? 1 : 0.85) * (animal === world.score.subject ? Math.max(0.01, sceneShown(world)) : 1);
    ranks[rank].push({ animal, position, heading, scale: scale * size, watched });
  }
  const placed = ranks.flat();
  const pack = placed.filter(isHound);
  if (pack.length > MAX_SPREAD) return placed;
  const spread = spreadApart(pack, unit);
  return placed.map((one) => spread[pack.indexOf(one)] ?? one);
}
