import type { Point } from 'navscent';
import type { Population } from '../animals/population.js';
import { SteeredFox } from '../animals/prey.js';
import { SteeredHound } from '../animals/steered-hound.js';
import type { Surroundings } from '../animals/surroundings.js';
import { distance } from '../basics/space.js';
import type { Barriers } from '../ground/barriers.js';
import type { Source } from '../ground/sources.js';
import type { Spot } from '../ground/terrain.js';
import type { Command, Placeable } from '../plans/command.js';
import { sourceThings, things } from '../plans/things.js';
import { MAIN_CONTROLS, parameters, type Settings } from '../settings/parameters.js';
import { differences } from '../settings/settings.js';
import type { Story } from '../story/story.js';

/** Metres of scent that one wipe erases. */
const WIPE_RADIUS = 4;

export interface Commanded extends Omit<Surroundings, 'movers' | 'events' | 'time' | 'letGoAt'> {
  readonly population: Population;
  readonly barriers: Barriers;
  readonly story: Story;
  decoysLeft: number | undefined;
  change(changes: Partial<Settings>): void;
}

/** Such a command is not worth recording, nor the loss of a future that was played. */
export function changesNothing(command: Command, world: Commanded): boolean {
  const { population, sources, barriers, field, settings } = world;
  const player = playerIn(population);
  switch (command.type) {
    case 'set':
      return Object.keys(differences(settings, command.changes)).length === 0;
    case 'place':
    case 'luck':
      return false;
    case 'remove':
      if (command.what === 'crate') return !barriers.crates[command.id];
      return !(command.what === 'source' ? sources.all : population.all.filter((one) => one !== player)).some(
        ({ id }) => id === command.id,
      );
    case 'clear-decoys':
      return decoysIn(world).length === 0;
    case 'wipe':
      return wipedBy(command.at, world).every((ref) => field.records(ref).length === 0);
    case 'gate':
      return barriers.gates[command.index]?.open !== !command.open;
    case 'steer':
      return !player || player.hasFinished || player.course === command.course;
    case 'drop-decoy':
      return !(player instanceof SteeredFox) || player.hasFinished;
  }
}

const playerIn = ({ all }: Population): SteeredFox | SteeredHound | undefined =>
  all.find((one) => one instanceof SteeredFox || one instanceof SteeredHound);

const decoysIn = ({ sources }: Pick<Commanded, 'sources'>): Source[] =>
  sources.all.filter(({ kind }) => sourceThings[kind].lasts);

function wipedBy(at: Point, { terrain }: Pick<Commanded, 'terrain'>): number[] {
  const spot = terrain.snap(at);
  return spot ? terrain.around(spot, WIPE_RADIUS) : [];
}

/** Returns why a command could not be carried out, if it could not. */
export function apply(command: Command, world: Commanded): string | undefined {
  const { population, sources, terrain, field } = world;
  const player = playerIn(population);
  switch (command.type) {
    case 'set':
      set(command.changes, world);
      break;
    case 'place': {
      const spot = terrain.snap(command.at);
      return spot ? place(command.what, spot, world) : 'There is no walkable ground there.';
    }
    case 'remove':
      remove(command.what, command.id, world);
      break;
    case 'clear-decoys':
      for (const decoy of decoysIn(world)) sources.remove(decoy);
      break;
    case 'wipe': {
      const refs = wipedBy(command.at, world);
      for (const ref of refs) field.erase(ref);
      world.story.noteWipe(refs);
      break;
    }
    case 'gate':
      world.barriers.setGate(command.index, command.open);
      settle(world);
      break;
    case 'steer':
      if (player) player.course = command.course;
      break;
    case 'luck':
      world.random.reseed(command.seed);
      for (const hound of population.hounds) hound.drawForm();
      break;
    case 'drop-decoy':
      if (!player?.spot || player.hasFinished) break;
      if (!world.decoysLeft) return 'No decoys left. Try the stream.';
      world.decoysLeft--;
      return place('decoy', player.spot, world);
  }
  return undefined;
}

function set(changes: Partial<Settings>, world: Commanded): void {
  const { sources, terrain, field, barriers, settings: before } = world;
  world.change(changes);
  const { garlic, diffusion, cells } = world.settings;
  const [hound] = world.population.hounds;
  if (hound && MAIN_CONTROLS.some((key) => key in changes)) world.announce('switch', hound.position);
  if (garlic !== before.garlic) {
    for (const patch of sources.ofKind('garlic')) sources.remove(patch);
    sources.sowGarlic(world.random);
  }
  // What has drifted already would outlast the chase, and the switch would seem to do nothing.
  if (before.diffusion && !diffusion) {
    for (const ref of field.graph.refs) {
      for (const { scent, time } of field.records(ref)) if (time === null) field.erase(ref, scent);
    }
  }
  if (cells === terrain.hasCells) return;
  barriers.setCells(cells);
  settle(world);
}

function place(what: Placeable, spot: Spot, world: Commanded): string | undefined {
  const { population, sources, barriers, settings } = world;
  const atLimit = (most: number, many: string): string => `At most ${most} ${many} at a time. Erase one first.`;
  if (what === 'hound' || what === 'prey') {
    const key = what === 'hound' ? 'hounds' : 'prey';
    if (settings[key] >= parameters[key].max) return atLimit(parameters[key].max, key);
    if (what === 'hound') population.addHound(spot.position);
    else population.addPrey(spot.position).wanted = true;
    return void world.change({ [key]: settings[key] + 1 });
  }
  const { most, many } = things[what];
  if ((what === 'crate' ? barriers.crates : sources.ofKind(what)).length >= most) return atLimit(most, many);
  if (what !== 'crate') return void sources.drop(what, spot);
  barriers.setCrates([...barriers.crates.map(({ position }) => position), spot.position]);
  return void settle(world);
}

function remove(what: 'source' | 'animal' | 'crate', id: number, world: Commanded): void {
  const { population, sources, barriers, settings } = world;
  if (what === 'source') {
    const source = sources.all.find((other) => other.id === id);
    if (source) sources.remove(source);
  } else if (what === 'crate') {
    barriers.setCrates(barriers.crates.flatMap(({ position }, index) => (index === id ? [] : position)));
    settle(world);
  } else {
    const animal = population.all.find((other) => other.id === id && !other.steered);
    if (!animal) return;
    population.remove(animal);
    const key = ({ hound: 'hounds', deer: 'bystanders', fox: 'prey', hare: 'prey' } as const)[animal.species];
    world.change({ [key]: Math.max(0, settings[key] - 1) });
  }
}

/** Puts everything back on its feet after the ground has changed. */
function settle({ population, sources, terrain }: Pick<Commanded, 'population' | 'sources' | 'terrain'>): void {
  // A crate pushes a carcass aside. Under it, the hounds could smell the carcass but never get at it.
  for (const carcass of sources.ofKind('carcass').filter(({ caughtAt }) => caughtAt === undefined)) {
    const spot = terrain.snap(carcass.position, 4) ?? terrain.nearestRoomy(carcass.position);
    if (distance(spot.position, carcass.position) < 0.2) continue;
    sources.remove(carcass);
    sources.drop('carcass', spot);
  }
  for (const animal of population.all) animal.regainFooting();
}
