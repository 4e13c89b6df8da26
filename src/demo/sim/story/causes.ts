// Why a pack is off its trail, read from the ground that it has yet to cover.
import type { Point } from 'navscent';
import { isRoofed, isStone } from '../../level/level.js';
import type { Population } from '../animals/population.js';
import type { Prey } from '../animals/prey.js';
import type { Surroundings } from '../animals/surroundings.js';
import { distance, nearest } from '../basics/space.js';
import type { Barriers } from '../ground/barriers.js';
import { NEVER_MASKING } from '../settings/settings.js';
import type { AnimalView, Cause, RoutePoint } from '../view.js';

/** Points of route that are looked at, at most, and that a spoilt stretch ends with if they are all sound. */
const LOOKS_AHEAD = 40;
const SOUND_RUN = 8;
const MASKED = 'masked by ';

/** What a story is read from. */
export interface Scene extends Pick<Surroundings, 'time' | 'settings' | 'terrain' | 'field'> {
  readonly population: Population;
  readonly barriers: Barriers;
}

/** What is wrong at each spoilt point of the stretch that lies `ahead` of the pack. */
export function faultsAhead(world: Scene, ahead: readonly RoutePoint[], quarry: Prey): Cause[] {
  const faults: Cause[] = [];
  let sound = 0;
  for (const point of ahead.slice(0, LOOKS_AHEAD)) {
    const here = [faultAt(world, point, quarry.scents) ?? []].flat();
    sound = here.length > 0 ? 0 : sound + 1;
    faults.push(...here);
    if (sound >= SOUND_RUN && faults.length > 0) break;
  }
  const hindrance = hindranceTo(world, ahead.at(Math.min(LOOKS_AHEAD, ahead.length) - 1) ?? quarry.position, quarry);
  return hindrance ? Array.from({ length: LOOKS_AHEAD }, () => hindrance) : faults;
}

/** The fault that has been counted most. Stinks that mask the trail together are named together, as neither alone is to blame. */
export function mainCause(counts: ReadonlyMap<Cause, number>): Cause {
  const [[first, most] = ['the pack went astray' as const, 0], ...rest] = [...counts].sort(([, a], [, b]) => b - a);
  if (!first.startsWith(MASKED)) return first;
  const others = rest.flatMap(([cause, count]) => (cause.startsWith(MASKED) && count >= most / 3 ? cause : []));
  return `${MASKED}${[first, ...others]
    .map((cause) => cause.slice(MASKED.length))
    .sort()
    .join(' and ')}`;
}

/** Whether a hound is working a scent that is not the quarry's. */
export function isOnAnother({ decision }: AnimalView, { scents }: Prey): boolean {
  return decision?.scent !== undefined && !scents.includes(decision.scent);
}

/** What holds the pack back, however good the trail. */
function hindranceTo(
  { population: { hounds }, terrain, barriers }: Scene,
  goal: Point,
  quarry: Prey,
): Cause | undefined {
  if (hounds.some(({ activity }) => activity === 'baited')) return 'drawn off by meat';
  const [rival] = hounds.flatMap((hound) =>
    isOnAnother(hound, quarry) && hound.decision?.cue ? hound.decision.scent : [],
  );
  const kind = rival?.split(' ')[0];
  if (kind) return `drawn off by ${kind === quarry.species ? 'another' : 'a'} ${kind}`;
  if (hounds.every(({ strategy }) => strategy === 'noseless')) return 'no nose';
  if (hounds.some(({ decision }) => decision?.cue === 'door')) return 'a shut gate';
  const gates = barriers.gates.flatMap(({ open, from }) => (open ? [] : { position: from }));
  const barrier = nearest([...barriers.crates, ...gates], hounds[0].position);
  const beyond = barrier && terrain.snap(goal);
  if (!beyond || hounds.some(({ spot }) => spot && terrain.regionOf(spot.ref) === terrain.regionOf(beyond.ref))) {
    return undefined;
  }
  return gates.includes(barrier) ? 'a shut gate' : 'crates in the way';
}

function faultAt(world: Scene, point: RoutePoint, scents: readonly string[]): Cause | Cause[] | undefined {
  const { terrain, field, settings, barriers } = world;
  if (barriers.crates.some(({ position, size }) => distance(position, point) < size)) return 'crates in the way';
  const ref = terrain.snap(point)?.ref;
  if (ref === undefined) return undefined;
  const records = field.records(ref);
  const footprint = records.find(({ scent, time }) => time !== null && scents.includes(scent));
  if (footprint && field.smell(ref, footprint.scent, NEVER_MASKING) >= settings.sensitivity) {
    const [loudest] = field.options.air ? field.sniff(point, { radius: 0, ignore: [...NEVER_MASKING, ...scents] }) : [];
    const isUnderPlume = loudest?.kind === 'air' && footprint.strength < loudest.strength * field.options.maskingRatio;
    return isUnderPlume ? `${MASKED}${loudest.scent.split(' ')[0]}` : undefined;
  }
  if (settings.surfaces && terrain.isWater(ref)) return 'no scent in water';
  if (point.gap) return point.gap;
  if (footprint && footprint.strength >= settings.sensitivity) {
    const stinks = records.filter(
      ({ scent, strength }) => !NEVER_MASKING.includes(scent) && footprint.strength < strength * settings.maskingRatio,
    );
    return [...new Set(stinks.map(({ scent }): Cause => `${MASKED}${scent.split(' ')[0]}`))];
  }
  const area = terrain.graph.areaId(ref);
  const rate = settings.decayRate / (settings.surfaces && isStone(area) ? settings.stoneHolds : 1);
  const left = point.strength * Math.exp(-(rate + field.options.rain) * (field.time - point.laidAt));
  if (!footprint && left >= settings.sensitivity && records.length >= settings.capacity)
    return 'dropped from a full list';
  if (settings.rain > 0 && !isRoofed(area)) return 'washed out by rain';
  return settings.surfaces && isStone(area) ? 'faded on stone' : 'too faint';
}
