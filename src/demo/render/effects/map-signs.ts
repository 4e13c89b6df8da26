import { clamp } from '../../level/noise.js';
import { paint } from '../../level/shapes.js';
import type { MapSpot } from '../../sim/trials/chase-map.js';
import type { Frame } from '../frame.js';
import { Shape, type SpriteLayers } from './sprites.js';

/** In the order of drawing. Each has a shape or size of its own, so that colour is not needed. */
export const mapSigns = {
  regained: { colour: '#f3efff', shape: Shape.pointer, pixels: 5.5, glow: 0 },
  unfound: { colour: '#8fd8ff', shape: Shape.star, pixels: 11, glow: 0.3 },
  caught: { colour: '#ff7a6b', shape: Shape.dot, pixels: 6.5, glow: 0.3 },
  lost: { colour: '#ffd95c', shape: Shape.pointer, pixels: 9, glow: 0.4 },
} as const satisfies Record<MapSpot['kind'], object>;

/** Metres of ground that a spot lights. Glows add up, so beyond so many spots they share their light. */
const GLOW = { radius: 7, spots: 6 };
/** A spot of many events grows by this power of their count, to at most so many times. */
const GROWTH = { power: 0.3, most: 2.4 };
/** Where a pixel spans more than so many metres, signs shrink to as little as this share, so that the land still shows. */
const SHRINKS = { beyond: 0.18, to: 0.65 };

export function addMapSigns({ ground, air }: SpriteLayers, { view: { map }, unit, pixelAt }: Frame): void {
  if (!map) return;
  const light = Math.min(1, GLOW.spots / map.filter(({ kind }) => mapSigns[kind].glow).length);
  for (const [kind, { colour: hex, shape, pixels, glow }] of Object.entries(mapSigns)) {
    const colour = paint(hex);
    for (const { at, count } of map.filter((spot) => spot.kind === kind)) {
      const size = Math.min(GROWTH.most, count ** GROWTH.power);
      if (glow) ground.add({ shape: Shape.glow, at, radius: GLOW.radius * unit, colour, opacity: glow * light });
      const pixel = clamp(SHRINKS.beyond * unit, SHRINKS.to * pixelAt(at), pixelAt(at));
      air.add({ shape, at, radius: pixels * size * pixel, colour });
    }
  }
}
