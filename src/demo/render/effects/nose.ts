import type { Decision, Point } from 'navscent';
import { hash, mix } from '../../level/noise.js';
import { blend, paint, type Paint } from '../../level/shapes.js';
import { ahead, bearing, distance } from '../../sim/basics/space.js';
import type { AnimalView, SourceView, WorldView } from '../../sim/view.js';
import type { Frame } from '../frame.js';
import { rampPosition, scentColour } from '../palette.js';
import { above, Shape, type SpriteLayers, type Sprites } from './sprites.js';

/** Metres up the wind from which the wisps of a plume come. */
const STREAKS = { count: 40, from: 6 };

/** Whether a hound has an animal or a thing in sight. What it hunts it has seen only once it gives chase. */
export function isSeenBy(hound: AnimalView, other: AnimalView | SourceView, { settings, quarry }: WorldView): boolean {
  if (quarry.includes(other.scent) && hound.activity !== 'chasing') return false;
  // A sighting lasts until the next look round, by when the quarry may be a little further off.
  return (
    ('species' in other && other.species === 'hound') || distance(hound.position, other.position) < 1.3 * settings.sight
  );
}

/** A paw print on each polygon of the trail that it smells: the fresher among them, the brighter. */
function addFreshness(ground: Sprites, { world, scale }: Frame, { smelled }: Decision, colour: Paint): void {
  const { graph } = world.field;
  const prints = smelled
    .flatMap(({ ref, kind, age }) =>
      kind === 'trail' && age !== null && graph.has(ref) ? { at: graph.centre(ref), age } : [],
    )
    .sort((a, b) => b.age - a.age);
  prints.forEach(({ at }, index) => {
    const freshness = (index + 1) / prints.length;
    const heading = bearing(prints[Math.max(0, index - 1)].at, prints[Math.min(prints.length - 1, index + 1)].at);
    ground.add({ shape: Shape.glow, at, radius: 1.5 * scale, colour, opacity: freshness ** 2 });
    const ink = blend(colour, paint('#ffffff'), freshness ** 2);
    ground.add({
      shape: Shape.paw,
      at,
      radius: scale * mix(0.25, 0.45, freshness),
      colour: ink,
      opacity: mix(0.4, 1, freshness),
      heading,
    });
  });
}

/** Streaks that blow past its nose from where the scent comes. It cannot tell how far the plume reaches. */
function addStreaks(
  air: Sprites,
  { world, unit }: Frame,
  nose: Point,
  smell: NonNullable<Decision['air']>,
  colour: Paint,
): void {
  const upwind = Math.atan2(smell.from.x, smell.from.z);
  const thickness = 0.4 + 0.6 * rampPosition(10 * smell.strength);
  for (let streak = 0; streak < STREAKS.count; streak++) {
    const age = (world.time / 2 + streak / STREAKS.count) % 1;
    const along = ahead(nose, upwind, unit * STREAKS.from * (1 - 1.4 * age));
    const at = above(
      ahead(along, upwind + Math.PI / 2, unit * 3 * (hash(streak) - 0.5)),
      unit * (0.4 + hash(streak, 1)),
    );
    air.add({
      shape: Shape.shadow,
      at,
      radius: unit * (0.5 + age),
      colour,
      opacity: 0.11 * thickness * Math.sin(Math.PI * age),
    });
  }
}

/** What a hound's last sniff told it. All of this comes from its tracker's decision, and none from the world. */
export function addNose({ ground, air }: SpriteLayers, frame: Frame): void {
  const { decision } = frame.nose ?? {};
  if (!decision || !frame.followed) return;
  const colour = paint(scentColour(decision.scent ?? frame.world.quarry.at(0) ?? ''));
  addFreshness(ground, frame, decision, colour);
  if (decision.air) addStreaks(air, frame, frame.followed, decision.air, colour);
}
