import { hash } from '../../level/noise.js';
import { STEP } from '../../sim/basics/clock.js';
import { distance } from '../../sim/basics/space.js';
import type { AnimalView } from '../../sim/view.js';
import type { Atmosphere } from '../atmosphere.js';
import { easing, sceneShown, type Frame, type Placed } from '../frame.js';
import { animalModel } from './animal-model.js';
import { breeds, type Breed } from './breeds.js';
import { Figures, type Figure } from './figures.js';
import { Legs } from './gait.js';
import { blendedPosition, LEAP, leapHeight } from './place-animals.js';
import { poseFor, standing, type Pose } from './poses.js';

const PARTS = Object.keys(standing) as (keyof Pose)[];
/** The animals that matter most show through scenery, at this opacity. */
const X_RAYS = { most: 12, opacity: 0.5 };
/** A ghost is this opaque once it is so many metres from the animal that it shadows. */
const GHOST = { opacity: 0.5, metres: 2 };
const GLOW = { watched: 0.25, bystander: 0.16, ghost: 0.6 };

/** What is kept of an animal from frame to frame. */
interface Body {
  readonly pose: Pose;
  readonly legs: Legs;
}

/** Draws and animates the animals: one draw call a breed, however many there are. */
export class Animals {
  private readonly herds = new Map<Breed, Figures>();
  private bodies = new Map<string, Body>();
  private time = 0;

  constructor(atmosphere: Atmosphere) {
    for (const breed of Object.keys(breeds) as Breed[])
      this.herds.set(breed, new Figures(atmosphere, animalModel(breeds[breed])));
  }

  draw(frame: Frame): void {
    const { world, ghosts, blend, unit } = frame;
    // By the world's clock, so that a pause stops them in mid-stride.
    const time = world.time + (blend - 1) * STEP;
    const seconds = Math.abs(time - this.time);
    const bodies = new Map<string, Body>();
    const figureOf = (placed: Omit<Placed, 'watched'>, role: string, glow: number): Figure => {
      const { animal, position, heading, scale } = placed;
      const [key, goal] = [`${role} ${animal.species} ${animal.id}`, poseFor(animal, world)];
      const known = this.bodies.get(key);
      const { pose, legs } = known ?? { pose: goal, legs: new Legs(breeds[animal.species].skeleton, hash(animal.id)) };
      bodies.set(key, { pose, legs });
      const share = easing(9, seconds);
      for (const part of PARTS) pose[part] += (goal[part] - pose[part]) * share;
      legs.move(placed, animal.speed, known ? seconds : 1);
      const fading = breedOf(animal) === 'hound' ? (animal.id % 3) / 2 : 0;
      const figure = { position, heading, scale, pose, legs, glow, fading };
      return animal.leapt ? inMidLeap(figure, animal, animal.leapt - (1 - blend) * animal.speed * STEP, unit) : figure;
    };
    frame.animals.forEach((placed, rank) => {
      const { animal, watched } = placed;
      const figure = figureOf(placed, 'real', watched ? GLOW.watched : GLOW.bystander);
      const herd = this.herds.get(breedOf(animal));
      herd?.add(figure);
      if (watched && rank < X_RAYS.most && !frame.nose) herd?.add({ ...figure, as: 'x-ray', opacity: X_RAYS.opacity });
    });
    for (const animal of frame.nose ? [] : ghosts) {
      if (animal.position.y > frame.view.cutHeight) continue;
      const twin = world.animals.find(({ id }) => id === animal.id);
      const apart = Math.min(1, twin ? distance(twin.position, animal.position) / GHOST.metres : 1);
      const position = blendedPosition(animal, blend);
      const placed = { animal, position, heading: animal.heading, scale: frame.scale };
      const opacity = GHOST.opacity * apart * sceneShown(world);
      this.herds.get(breedOf(animal))?.add({ ...figureOf(placed, 'ghost', GLOW.ghost), as: 'ghost', opacity });
    }
    [this.bodies, this.time] = [bodies, time];
    for (const herd of this.herds.values()) herd.flush();
  }
}

/** Off the ground, nose first along the arc, with its legs stretched fore and aft. */
function inMidLeap(figure: Figure, { species }: AnimalView, metres: number, unit: number): Figure {
  const { shoulder, hip, spread } = breeds[species].skeleton;
  const height = leapHeight(metres);
  const reach = 0.75 * hip[1] * Math.sqrt(height / LEAP.height);
  const paws = [shoulder[0] + reach, hip[0] - reach].flatMap((z) =>
    [spread, -spread].map((x) => ({ x, y: 0.5 * reach, z })),
  );
  return {
    ...figure,
    position: { ...figure.position, y: figure.position.y + height * unit },
    pose: { ...figure.pose, slope: (leapHeight(metres - 0.3) - leapHeight(metres + 0.3)) / 0.8 },
    legs: { paws, angle: 0, trot: 0, gallop: 0 },
  };
}

function breedOf({ strategy = 'hound', species }: AnimalView): Breed {
  return strategy === 'hound' ? species : 'plainHound';
}
