import { boundsOf, sizeOf } from '../../bounds.js';
import { lengthOf, triangleNormal, type Vector } from '../../vector.js';
import type { UpAxis } from '../level-settings.js';
import type { Soup } from '../soup.js';

/** Y is the convention, so Z needs this much more evidence. */
const BENEFIT_OF_DOUBT = 0.5;
/** Added to each share before it is compared, so that noise around 0 is no evidence. */
const NOISE = 0.02;

/**
 * Weighs three signs of an up axis: levels are thin along it, most of their surface faces along it, and open ground
 * faces one way along it where walls cancel out. One flat sheet is as likely a wall or a cliff as a Z-up floor.
 */
export function weighUpAxis(soup: Soup): { likely: UpAxis; isOneSheet: boolean } {
  const facing: Vector = [0, 0, 0];
  const net: Vector = [0, 0, 0];
  const normal: Vector = [0, 0, 0];
  let total = 0;
  for (let triangle = 0; triangle < soup.indices.length / 3; triangle++) {
    const area = lengthOf(triangleNormal(soup, triangle, normal));
    total += area;
    for (let axis = 0; axis < 3; axis++) {
      facing[axis] += normal[axis] ** 2 / area;
      net[axis] += normal[axis];
    }
  }
  const size = sizeOf(boundsOf(soup));
  const thinness = size.map((side) => -logShare(side, Math.max(...size)));
  const oneSided = clamp(logShare(Math.abs(net[2]), total) - logShare(Math.abs(net[1]), total));
  const evidence = favoursZ(thinness) + favoursZ(facing.map((area) => logShare(area, total))) + oneSided;
  // However thin a level is along an axis, it needs floors that face that way.
  const hasBothFloors = Math.min(facing[1], facing[2]) >= NOISE * Math.max(facing[1], facing[2]);
  const isZ = hasBothFloors ? evidence > BENEFIT_OF_DOUBT : facing[2] > facing[1];
  return { likely: isZ ? 'z' : 'y', isOneSheet: lengthOf(net) > total * (1 - 1e-9) || size[2] === 0 };
}

/** Turns Z up into Y up in place, keeping the handedness: (x, y, z) becomes (x, z, −y). */
export function standUp({ positions }: Soup): void {
  for (let at = 0; at < positions.length; at += 3) {
    const y = positions[at + 1];
    positions[at + 1] = positions[at + 2];
    positions[at + 2] = 0 - y;
  }
}

/** From −1 to 1. X is level either way, so an axis counts as up for scoring high and also for being unlike X. */
function favoursZ([x, y, z]: readonly number[]): number {
  return (clamp(z - y) + clamp(Math.abs(z - x) - Math.abs(y - x))) / 2;
}

function logShare(part: number, whole: number): number {
  return Math.log(part / whole + NOISE);
}

function clamp(evidence: number): number {
  return Math.min(Math.max(evidence, -1), 1);
}
