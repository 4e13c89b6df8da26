import { distance } from '../../sim/basics/space.js';
import { bodySize } from '../figures/breeds.js';
import type { Frame, Placed } from '../frame.js';
import { badgeOf } from '../marks.js';
import { above, Shape, type Sprites } from './sprites.js';

/** Radii in CSS pixels. */
const SIZE = { usual: 9.5, selected: 13, inLargePack: 6 };
const LARGE_PACK = 16;
/** Body lengths within which hounds that do the same share a badge. */
const SHARED_WITHIN = 3;

/** The badge above the selected hound, and on the map, where a pose is too small to read, above the others. */
export function addBadges(air: Sprites, { animals, explanation, view, pixelAt }: Frame): void {
  const hounds = animals.filter(
    ({ animal: { species, id } }) => species === 'hound' && (explanation === 'tracks' || id === view.selected),
  );
  const badged: Placed[] = [];
  for (const placed of hounds) {
    const isAlike = ({ animal, position }: Placed): boolean =>
      animal.activity === placed.animal.activity && distance(position, placed.position) < SHARED_WITHIN * placed.scale;
    if (!badged.some(isAlike)) badged.push(placed);
  }
  const usual = hounds.length > LARGE_PACK ? SIZE.inLargePack : SIZE.usual;
  for (const { animal, position, scale } of badged.toReversed()) {
    const part = badgeOf(animal.activity);
    const radius = (animal.id === view.selected ? SIZE.selected : usual) * pixelAt(position);
    const height = bodySize.hound * scale;
    if (part >= 0)
      air.add({ shape: Shape.badge, part, at: above(position, height / 2), radius, lift: height + radius });
  }
}
