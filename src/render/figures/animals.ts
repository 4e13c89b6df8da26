import { paint, type Paint } from '../../level/shapes.js';
import type { AnimalView } from '../../sim/view.js';
import type { Atmosphere } from '../atmosphere.js';
import { easing, type Frame } from '../frame.js';
import { scentColour } from '../palette.js';
import { animalModels, type Breed } from './animal-models.js';
import { Figures } from './figures.js';
import { poseFor, strideLength, type Pose } from './poses.js';

const MAX_SILHOUETTES = 48;
const houndTint = paint('#e9e4ff', 0.3);
const bystanderTint = paint('#000000', 0.24);

function isBaying({ world }: Frame, { species, position }: AnimalView): boolean {
  const near = ({ x, z }: typeof position): boolean => Math.hypot(x - position.x, z - position.z) < 2;
  return (
    species === 'hound' &&
    world.events.some((event) => event.kind === 'bay' && world.time - event.time < 0.7 && near(event.position))
  );
}

/** Draws and animates the animals: two draw calls a breed, however many there are. */
export class Animals {
  private readonly herds = new Map<Breed, { solid: Figures; hidden: Figures }>();
  private poses = new Map<number, Pose>();

  constructor(atmosphere: Atmosphere) {
    for (const breed of Object.keys(animalModels) as Breed[]) {
      const model = animalModels[breed]();
      this.herds.set(breed, {
        solid: new Figures(atmosphere, model),
        hidden: new Figures(atmosphere, model, 'silhouette'),
      });
    }
  }

  draw(frame: Frame): void {
    const poses = new Map<number, Pose>();
    frame.animals.forEach(({ animal, position, heading, scale, watched }, rank) => {
      const pose = this.easedPose(frame, animal);
      poses.set(animal.id, pose);
      const { position: now, previousPosition: before } = animal;
      const ahead = (1 - frame.blend) * Math.hypot(now.x - before.x, now.z - before.z);
      const cycles = (animal.walked - ahead) / (strideLength[animal.species] * frame.unit);
      const phase = 2 * Math.PI * (animal.activity === 'rolling' ? frame.clock * 2 : cycles) + animal.id;
      const figure = { position, heading, scale, pose, phase, tint: tintOf(animal, watched) };
      const herd = this.herds.get((animal.strategy ?? 'hound') === 'hound' ? animal.species : 'plainHound');
      herd?.solid.add(figure);
      if (watched && rank < MAX_SILHOUETTES) herd?.hidden.add(figure);
    });
    this.poses = poses;
    for (const { solid, hidden } of this.herds.values()) {
      solid.flush();
      hidden.flush();
    }
  }

  private easedPose(frame: Frame, animal: AnimalView): Pose {
    const goal = poseFor(animal, frame.clock);
    if (isBaying(frame, animal)) goal.neck = -0.8;
    const pose = this.poses.get(animal.id) ?? goal;
    const share = easing(9, frame.seconds);
    for (const key of Object.keys(goal) as (keyof Pose)[]) pose[key] += (goal[key] - pose[key]) * share;
    return pose;
  }
}

function tintOf({ species, scent }: AnimalView, watched: boolean): Paint {
  if (species === 'hound') return houndTint;
  return watched ? paint(scentColour(scent), 0.34) : bystanderTint;
}
