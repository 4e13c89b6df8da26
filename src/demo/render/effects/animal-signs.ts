import type { Point, ScentGraph, Whiff } from 'navscent';
import { paint } from '../../level/shapes.js';
import type { AnimalView } from '../../sim/view.js';
import { sunDirection } from '../atmosphere.js';
import { bodySize } from '../figures/breeds.js';
import type { Frame, Placed } from '../frame.js';
import { rampPosition, scentColour } from '../palette.js';
import { above, Shape, type SpriteLayers, type Sprites } from './sprites.js';

const shadow = paint('#0b0d22');
const dull = paint('#aeb6cc');

function addShadow(ground: Sprites, { animal, position, heading, scale }: Placed): void {
  const size = bodySize[animal.species] * scale;
  const at = {
    x: position.x - sunDirection[0] * 0.14 * size,
    y: position.y,
    z: position.z - sunDirection[2] * 0.14 * size,
  };
  ground.add({ shape: Shape.shadow, at, radius: 0.42 * size, colour: shadow, opacity: 0.6, heading, stretch: 1.9 });
}

function addWhiff(ground: Sprites, graph: ScentGraph, whiff: Whiff, scent: string, size: number): void {
  if (!graph.has(whiff.ref)) return;
  const at = graph.centre(whiff.ref);
  const radius = size * (0.7 + 0.6 * rampPosition(whiff.strength));
  if (whiff.kind === 'trail') ground.add({ shape: Shape.dot, at, radius });
  else if (whiff.kind === 'drift')
    ground.add({ shape: Shape.dot, at, radius: radius * 0.8, colour: paint(scentColour(scent)) });
  else if (whiff.kind === 'masked') ground.add({ shape: Shape.cross, at, radius: size * 1.3 });
  else ground.add({ shape: Shape.dot, at, radius: size * 0.42, colour: dull, opacity: 0.75 });
}

function addCourse(ground: Sprites, frame: Frame, from: Point, to: Point, scale: number): void {
  const length = Math.hypot(to.x - from.x, to.z - from.z);
  if (length < 0.05) return;
  const heading = Math.atan2(to.x - from.x, to.z - from.z);
  const climb = Math.max(-0.4, Math.min(0.4, (to.y - from.y) / length));
  const spacing = 0.6 * scale;
  // At least three chevrons, since a near goal lies under the hound itself.
  const count = Math.min(6, Math.max(3, Math.round(length / spacing) - 2));
  for (let i = 0; i < count; i++) {
    const out = 1.35 * scale + i * spacing;
    const at = { x: from.x + Math.sin(heading) * out, y: from.y + climb * out, z: from.z + Math.cos(heading) * out };
    const opacity = 0.85 + 0.15 * Math.sin(frame.clock * 7 - i * 1.3);
    ground.add({ shape: Shape.chevron, at, radius: 0.3 * scale, colour: paint('#9dffc4'), opacity, heading });
  }
}

/** A dot on every polygon sniffed, and chevrons along the way chosen. */
function addSniffs(ground: Sprites, frame: Frame, { animal: { decision }, position, scale }: Placed): void {
  if (!decision) return;
  const scent = decision.scent ?? frame.world.quarry.at(0) ?? '';
  for (const whiff of decision.smelled) addWhiff(ground, frame.world.field.graph, whiff, scent, 0.15 * scale);
  if (decision.point) addCourse(ground, frame, position, decision.point, scale);
}

/** Shadows, pointers over the quarry and the viewer's own animal, and the ring and sniffs of the selected animal. */
export function addAnimalSigns({ ground, air }: SpriteLayers, frame: Frame): void {
  for (const placed of frame.animals) addShadow(ground, placed);

  if (frame.explanation === 'odds') return;
  const { subject } = frame.world.score;
  const isOwn = (animal: AnimalView): boolean => animal.steered || animal === frame.nose;
  const prey = frame.animals.filter(
    ({ animal }) => (animal === subject || isOwn(animal)) && animal.activity !== 'caught',
  );
  for (const { animal, position, scale } of prey) {
    const radius = frame.pixelAt(position) * 10;
    const size = bodySize[animal.species] * scale;
    const lift = 0.8 * size + radius * (1 + 0.25 * Math.sin(frame.clock * 4));
    const colour = isOwn(animal) ? undefined : paint(scentColour(animal.scent));
    air.add({ shape: Shape.pointer, at: above(position, size / 2), radius, colour, lift });
  }

  const selected = frame.animals.find(({ animal }) => animal.id === frame.view.selected);
  if (!selected || frame.nose) return;
  addSniffs(ground, frame, selected);
  ground.add({ shape: Shape.ring, at: selected.position, radius: 0.9 * selected.scale, opacity: 0.9 });
}
