import { paint, type Paint } from '../../level/shapes.js';
import { distance } from '../../sim/basics/space.js';
import type { AnimalView } from '../../sim/view.js';
import type { Atmosphere } from '../atmosphere.js';
import { easing, sceneShown, type Frame, type Placed } from '../frame.js';
import { ghostColour, scentColour } from '../palette.js';
import { animalModels, type Breed } from './animal-models.js';
import { Figures, type Figure } from './figures.js';
import { blendedPosition, readableScale } from './place-animals.js';
import { poseFor, strideLength, type Pose } from './poses.js';

const MAX_SILHOUETTES = 48;
/** A ghost is this opaque once it is so many metres from the animal that it shadows. */
const GHOST = { opacity: 0.5, metres: 2 };
const houndTint = paint('#e9e4ff', 0.3);
const bystanderTint = paint('#000000', 0.24);

function isBaying({ world }: Frame, { species, position }: AnimalView): boolean {
  const near = ({ x, z }: typeof position): boolean => Math.hypot(x - position.x, z - position.z) < 2;
  return (
    species === 'hound' &&
    world.events.some((event) => event.kind === 'bay' && world.time - event.time < 0.7 && near(event.position))
  );
}

/** Draws and animates the animals: three draw calls a breed at most, however many there are. */
export class Animals {
  private readonly herds = new Map<Breed, { solid: Figures; hidden: Figures; ghost: Figures }>();
  private poses = new Map<number, Pose>();

  constructor(atmosphere: Atmosphere) {
    for (const breed of Object.keys(animalModels) as Breed[]) {
      const model = animalModels[breed]();
      this.herds.set(breed, {
        solid: new Figures(atmosphere, model),
        hidden: new Figures(atmosphere, model, 'silhouette'),
        ghost: new Figures(atmosphere, model, 'ghost'),
      });
    }
  }

  draw(frame: Frame): void {
    const { world, ghosts } = frame;
    const poses = new Map<number, Pose>();
    const figureOf = (
      { animal, position, heading, scale }: Omit<Placed, 'watched'>,
      key: number,
      tint: Paint,
    ): Figure => {
      const pose = this.easedPose(frame, animal, key);
      poses.set(key, pose);
      const { position: now, previousPosition: before } = animal;
      const ahead = (1 - frame.blend) * Math.hypot(now.x - before.x, now.z - before.z);
      const cycles = (animal.walked - ahead) / (strideLength[animal.species] * frame.unit);
      const phase = 2 * Math.PI * (animal.activity === 'rolling' ? frame.clock * 2 : cycles) + animal.id;
      return { position, heading, scale, pose, phase, tint };
    };
    frame.animals.forEach((placed, rank) => {
      const { animal, watched } = placed;
      const figure = figureOf(placed, animal.id, tintOf(animal, watched));
      const herd = this.herds.get(breedOf(animal));
      herd?.solid.add(figure);
      if (watched && rank < MAX_SILHOUETTES) herd?.hidden.add(figure);
    });
    for (const animal of ghosts) {
      if (animal.position.y > frame.view.cutHeight) continue;
      const twin = world.animals.find(({ id }) => id === animal.id);
      const apart = Math.min(1, twin ? distance(twin.position, animal.position) / GHOST.metres : 1);
      const position = blendedPosition(animal, frame.blend);
      const placed = {
        animal,
        position,
        heading: animal.heading,
        scale: readableScale(frame.pixelAt(position), frame.unit),
      };
      const tint = paint(ghostColour, GHOST.opacity * apart * sceneShown(world));
      this.herds.get(breedOf(animal))?.ghost.add(figureOf(placed, -animal.id, tint));
    }
    this.poses = poses;
    for (const herd of this.herds.values()) for (const figures of Object.values(herd)) figures.flush();
  }

  private easedPose(frame: Frame, animal: AnimalView, key: number): Pose {
    const goal = poseFor(animal, frame.clock);
    if (isBaying(frame, animal)) goal.neck = -0.8;
    const pose = this.poses.get(key) ?? goal;
    const share = easing(9, frame.seconds);
    for (const key of Object.keys(goal) as (keyof Pose)[]) pose[key] += (goal[key] - pose[key]) * share;
    return pose;
  }
}

function breedOf({ strategy = 'hound', species }: AnimalView): Breed {
  return strategy === 'hound' ? species : 'plainHound';
}

function tintOf({ species, scent }: AnimalView, watched: boolean): Paint {
  if (species === 'hound') return houndTint;
  return watched ? paint(scentColour(scent), 0.34) : bystanderTint;
}
