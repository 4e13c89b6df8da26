import type { Point } from 'navscent';
import { Area } from '../../level/level.js';
import type { Population } from '../animals/population.js';
import { Prey } from '../animals/prey.js';
import type { Habitat } from '../habitat.js';
import type { Referee } from '../scenarios/referee.js';
import { NEVER_MASKING } from '../settings/settings.js';
import { gap, least, nearest } from '../space.js';
import type { AnimalView, Cause, Mark, StoryView } from '../view.js';

/** Metres that a hound could have run while the pack gained no route, for the trail to be lost. */
const STALLS = 9;
/** Metres of route that a hound on the trail has reached round it, and that must be gained for a lost trail to be found. */
const REACHES = 3;
/** Metres between the points of a route, and of route beyond the pack that are searched for why it was lost. */
const SPACING = 1;
const LOOKS_AHEAD = 20;
/** Seconds before the same trick counts as another. */
const SAME_TRICK = 6;
/** m² of a polygon on which a trail shows no way. */
const TOO_LARGE = 100;
/** Prey whose routes are kept. */
const MOST_FOLLOWED = 8;

class Run {
  readonly route: (Point & { readonly isScented: boolean })[] = [];
  readonly marks: Mark[] = [];
  /** The furthest point of the route that a hound has tracked to, and when. */
  reached = 0;
  reachedAt = 0;
  /** While the trail is lost: the point of the route where that happened. */
  lostAt: number | undefined = undefined;
  hadTrail = false;
  lastTrick: { text: string; time: number } | undefined = undefined;
}

const hasTrail = ({ activity, decision }: AnimalView): boolean =>
  ['chasing', 'at-source'].includes(activity) || (activity !== 'baited' && decision?.cue === 'footprint');

/** The last point of the route that lies within a hound's reach, or else the one that was reached before. */
function furthestReached({ route, reached }: Run, hound: Point): number {
  let point = route.length - 1;
  // Most of the route is far off, which one subtraction shows.
  while (point > reached && (Math.abs(route[point].x - hound.x) > REACHES || gap(route[point], hound) > REACHES))
    point--;
  return point;
}

/** Watches a chase and notes what really happened in it. It changes nothing, and no animal reads it. */
export class Story implements StoryView {
  hadDrift = false;
  private readonly runs = new Map<unknown, Run>();
  /** The run that the pack was on at the last look. */
  private followed: Run | undefined = undefined;

  constructor(
    private readonly habitat: Habitat,
    private readonly population: Population,
    private readonly referee: Referee,
  ) {}

  get route(): readonly Point[] {
    return this.runs.get(this.referee.subject)?.route ?? [];
  }

  get marks(): readonly Mark[] {
    return this.runs.get(this.referee.subject)?.marks ?? [];
  }

  get hadTrail(): boolean {
    return this.runs.get(this.referee.subject)?.hadTrail ?? false;
  }

  /** Call several times a second. `time` is 0 while the first trails are being laid. */
  followPrey(time: number): void {
    for (const prey of this.population.prey) {
      if (prey.wanted && !this.runs.has(prey) && this.runs.size < MOST_FOLLOWED) {
        this.runs.set(prey, new Run());
      }
      const run = this.runs.get(prey);
      if (!run) continue;
      const { position } = prey;
      const last = run.route.at(-1);
      if (!last || gap(last, position) >= SPACING) {
        run.route.push({ x: position.x, y: position.y, z: position.z, isScented: prey.strength() > 0 });
      }
      const text = this.trickOf(prey);
      if (!text) continue;
      const isNew = run.lastTrick?.text !== text || this.habitat.field.time - run.lastTrick.time > SAME_TRICK;
      if (isNew) run.marks.push({ kind: 'trick', time, position, text });
      run.lastTrick = { text, time: this.habitat.field.time };
    }
  }

  /** Call as often during the hunt. */
  followPack(): void {
    const { time, settings } = this.habitat;
    const { subject } = this.referee;
    const run = this.runs.get(subject);
    const noses: readonly AnimalView[] = this.population.all;
    this.hadDrift ||= noses.some(({ decision, activity }) => decision?.cue === 'drift' && activity !== 'baited');
    if (!run || !(subject instanceof Prey) || !this.population.hounds.some(({ decision }) => decision)) return;
    if (run !== this.followed) [this.followed, run.reachedAt] = [run, time];
    const onTrail = this.population.hounds.filter(hasTrail);
    run.hadTrail ||= onTrail.some(({ activity }) => activity !== 'chasing');
    for (const { position } of onTrail) {
      const furthest = furthestReached(run, position);
      if (furthest > run.reached) run.reachedAt = time;
      run.reached = furthest;
    }
    const isClose = nearest(onTrail, subject.position, settings.sight) !== undefined;
    if (isClose) run.reachedAt = time;
    const position = run.route[run.reached];
    // Gain is what counts, since a dog on the plain rule may run to and fro on trail that the pack has covered.
    if (run.lostAt === undefined && time - run.reachedAt > STALLS / settings.houndSpeed) {
      const cause = this.whyLost(run, subject);
      run.marks.push({ kind: 'lost', time: run.reachedAt, position, cause, text: `lost here: ${cause}` });
      run.lostAt = run.reached;
    } else if (run.lostAt !== undefined && (isClose || run.reached > run.lostAt + REACHES / SPACING)) {
      run.marks.push({ kind: 'found', time, position, text: 'found again' });
      [run.lostAt, run.reachedAt] = [undefined, time];
    }
  }

  private trickOf({ activity, escape, spot, pilot, steered, position }: Prey): string | undefined {
    if (activity === 'hiding') return 'hid here';
    if (activity === 'rolling') return 'rolled in a decoy';
    if (spot && this.habitat.terrain.isWater(spot.ref) && (steered || pilot.legs.at(0)?.wading)) return 'waded here';
    if (escape === 'doublesBack') return 'doubled back';
    return escape === 'joinsHerd' && nearest(this.population.deer, position, 4) ? 'ran through the deer' : undefined;
  }

  /** What is wrong with most of the trail that lies just beyond where the pack had it. */
  private whyLost({ route, reached }: Run, { scents }: Prey): Cause {
    const { hounds } = this.population;
    if (hounds.some(({ activity }) => activity === 'baited')) return 'drawn off by meat';
    if (hounds.some(({ decision }) => decision?.cue === 'door')) return 'a shut gate';
    const faults = route
      .slice(reached, reached + LOOKS_AHEAD / SPACING)
      .flatMap((point) => this.faultAt(point, scents) ?? []);
    return least(faults, (fault) => -faults.filter((other) => other === fault).length) ?? 'a muddled trail';
  }

  private faultAt(point: Run['route'][number], scents: readonly string[]): Cause | undefined {
    const { terrain, field, settings } = this.habitat;
    const ref = terrain.snap(point)?.ref;
    if (ref === undefined) return undefined;
    if (scents.some((scent) => field.smell(ref, scent, NEVER_MASKING) >= settings.sensitivity)) {
      return terrain.graph.area(ref) > TOO_LARGE ? 'too large a polygon' : undefined;
    }
    if (settings.surfaces && terrain.isWater(ref)) return 'no scent in water';
    if (!point.isScented) return 'a gap in the trail';
    const loudest = field.records(ref).find(({ scent }) => !NEVER_MASKING.includes(scent) && !scents.includes(scent));
    const isThere = scents.some((scent) => field.strength(ref, scent) >= settings.sensitivity);
    if (loudest && isThere) return `masked by ${loudest.scent.split(' ')[0]}`;
    const area = terrain.graph.areaId(ref);
    if (settings.rain > 0 && area !== Area.roofed) return 'washed out by rain';
    return settings.surfaces && area === Area.stone ? 'faded on stone' : 'too little scent left';
  }
}
