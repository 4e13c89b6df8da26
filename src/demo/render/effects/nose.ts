import type { Decision, Point, ScentGraph } from 'navscent';
import { hash, mix } from '../../level/noise.js';
import { blend, paint, type Paint } from '../../level/shapes.js';
import { ahead, bearing, distance } from '../../sim/basics/space.js';
import type { AnimalView, SourceView, WorldView } from '../../sim/view.js';
import type { Frame } from '../frame.js';
import { rampPosition, scentColour } from '../palette.js';
import { above, Shape, type SpriteLayers, type Sprites } from './sprites.js';

/** Metres up the wind from which the wisps of a plume come. */
const STREAKS = { count: 40, from: 6 };
/** Seconds for which a print that it has passed stays, in white. */
const REMEMBERS = 30;

/** Whether a hound has an animal or a thing in sight. What it hunts it has seen only once it gives chase. */
export function isSeenBy(hound: AnimalView, other: AnimalView | SourceView, { settings, quarry }: WorldView): boolean {
  if (quarry.includes(other.scent) && hound.activity !== 'chasing') return false;
  // A sighting lasts until the next look round, by when the quarry may be a little further off.
  return (
    ('species' in other && other.species === 'hound') || distance(hound.position, other.position) < 1.3 * settings.sight
  );
}

/** The polygons of the trail that it smells, the freshest last. */
const printsIn = ({ smelled }: Decision, graph: ScentGraph): { ref: number; at: Point }[] =>
  smelled
    .flatMap(({ ref, kind, age }) =>
      kind === 'trail' && age !== null && graph.has(ref) ? { ref, at: graph.centre(ref), age } : [],
    )
    .sort((a, b) => b.age - a.age);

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

/** What a hound's sniffs have told it. All of this comes from its tracker's decisions, and none from the world. */
export class Nose {
  /** The prints that it has smelled in this chase, by polygon, and when. Without them a player who overshoots is lost. */
  private readonly passed = new Map<number, { at: Point; heading: number; time: number }>();
  private whose = '';

  draw({ ground, air }: SpriteLayers, frame: Frame): void {
    const { nose, followed, world, scale } = frame;
    if (!nose?.decision || !followed) return;
    const { decision } = nose;
    const colour = paint(scentColour(decision.scent ?? world.quarry.at(0) ?? ''));
    const whose = `${nose.id} ${world.score.startsAt} ${JSON.stringify(world.story.route[0])}`;
    if (whose !== this.whose) this.passed.clear();
    this.whose = whose;

    const prints = printsIn(decision, world.field.graph);
    for (const [ref, { at, heading, time }] of this.passed) {
      const opacity = 0.6 * (1 - (world.time - time) / REMEMBERS);
      if (time > world.time || opacity <= 0) this.passed.delete(ref);
      else if (!prints.some((print) => print.ref === ref))
        ground.add({ shape: Shape.paw, at, radius: 0.25 * scale, opacity, heading });
    }
    prints.forEach(({ ref, at }, index) => {
      const freshness = (index + 1) / prints.length;
      const heading = bearing(prints[Math.max(0, index - 1)].at, prints[Math.min(prints.length - 1, index + 1)].at);
      const [radius, ink] = [scale * mix(0.25, 0.45, freshness), blend(colour, paint('#ffffff'), freshness ** 2)];
      ground.add({ shape: Shape.glow, at, radius: 1.5 * scale, colour, opacity: freshness ** 2 });
      ground.add({ shape: Shape.paw, at, radius, colour: ink, opacity: mix(0.4, 1, freshness), heading });
      if (prints.length > 1 || !this.passed.has(ref)) this.passed.set(ref, { at, heading, time: world.time });
    });
    if (decision.air) addStreaks(air, frame, followed, decision.air, colour);
  }
}
