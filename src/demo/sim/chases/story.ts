import type { Point } from 'navscent';
import type { Hound } from '../animals/hound.js';
import { Prey } from '../animals/prey.js';
import type { Commanded } from '../commands.js';
import type { Referee } from '../scenarios/referee.js';
import { bearing, gap, least, nearest, wrapped } from '../space.js';
import type { AnimalView, Cause, Mark, RoutePoint, StoryView } from '../view.js';
import { faultsAhead, mainCause } from './causes.js';

/** Metres that a hound could have run while the pack gained no route, for the trail to be lost. */
const STALLS = 9;
/** Metres of route that a hound on the trail has reached round it, and that must be gained for a lost trail to be found. */
const REACHES = 3;
/** Metres between the points of a route. */
const SPACING = 1;
/** Seconds before the same trick counts as another, between looks at why a trail is lost, and for which drift leads to a find. */
const SAME_TRICK = 6;
const LOOKS_EVERY = 1;
const DRIFT_LEADS = 3;
/** Prey whose routes are kept. */
const MOST_FOLLOWED = 8;
const SIDES = ['ahead', 'the left', 'behind', 'the right'];

/** A spell off the trail. */
interface Loss {
  /** Its place among the marks, and on the route. */
  readonly mark: number;
  readonly point: number;
  /** How much of the trail each cause has spoilt, over all looks. */
  readonly blame: Map<Cause, number>;
  lookedAt: number;
  /** When each hound last had a plume, or drift that came from beyond the loss. */
  readonly drifts: Map<Hound, Mark>;
}

class Run {
  readonly route: RoutePoint[] = [];
  marks: readonly Mark[] = [];
  /** The furthest point of the route that a hound has tracked to, when, and which. */
  reached = 0;
  reachedAt = 0;
  leader: Hound | undefined = undefined;
  loss: Loss | undefined = undefined;
  hadTrail = false;
  lastTrick: { text: string; time: number } | undefined = undefined;
}

const hasTrail = ({ activity, decision }: AnimalView): boolean =>
  ['chasing', 'at-source'].includes(activity) || (activity !== 'baited' && decision?.cue === 'footprint');

/** The last scented point of the route that lies within a hound's reach, or else the one that was reached before. */
function furthestReached({ route, reached }: Run, hound: Point): number {
  // Most of the route is far off, which one subtraction shows.
  const isBeyond = (at: RoutePoint): boolean => Math.abs(at.x - hound.x) > REACHES || gap(at, hound) > REACHES;
  let point = route.length - 1;
  while (point > reached && (isBeyond(route[point]) || route[point].gap)) point--;
  return point;
}

/** The loss that the pack has not made good, if there is one. */
export function lastingLoss({ marks }: StoryView): Mark | undefined {
  const last = marks.findLast(({ kind }) => kind === 'lost' || kind === 'found');
  return last?.kind === 'lost' ? last : undefined;
}

/** Watches a chase and notes what really happened in it. It changes nothing, and no animal reads it. */
export class Story implements StoryView {
  hadDrift = false;
  hadPlume = false;
  private readonly runs = new Map<unknown, Run>();
  /** The run that the pack was on at the last look. */
  private followed: Run | undefined = undefined;
  private readonly noTrail: Pick<Loss, 'point' | 'drifts'> = { point: -Infinity, drifts: new Map() };

  constructor(
    private readonly world: Commanded,
    private readonly referee: Referee,
  ) {}

  get route(): readonly RoutePoint[] {
    return this.run?.route ?? [];
  }

  get reached(): number {
    return this.run?.reached ?? 0;
  }

  get marks(): readonly Mark[] {
    return this.run?.marks ?? [];
  }

  get hadTrail(): boolean {
    return this.run?.hadTrail ?? false;
  }

  /** Call several times a second. `time` is 0 while the first trails are being laid. */
  followPrey(time: number): void {
    const { population, field } = this.world;
    for (const prey of population.prey) {
      if (prey.wanted && !this.runs.has(prey) && this.runs.size < MOST_FOLLOWED) this.runs.set(prey, new Run());
      const run = this.runs.get(prey);
      if (!run) continue;
      const { position, activity, gapInTrail } = prey;
      const last = run.route.at(-1);
      if (!last || gap(last, position) >= SPACING || (last.gap && activity === 'hiding')) {
        run.route.push({ x: position.x, y: position.y, z: position.z, gap: gapInTrail });
      }
      const text = this.trickOf(prey);
      if (!text) continue;
      const isNew = run.lastTrick?.text !== text || field.time - run.lastTrick.time > SAME_TRICK;
      if (isNew) run.marks = [...run.marks, { kind: 'trick', time, notedAt: time, position, text }];
      run.lastTrick = { text, time: field.time };
    }
  }

  /** Call as often during the hunt, and at its last step. */
  followPack(): void {
    const { time, settings, population } = this.world;
    const { run } = this;
    const { subject, outcome, catcher } = this.referee;
    const noses: readonly AnimalView[] = population.all;
    this.hadDrift ||= noses.some(({ decision, activity }) => decision?.cue === 'drift' && activity !== 'baited');
    this.hadPlume ||= noses.some(({ decision, activity }) => decision?.cue === 'air' && activity !== 'baited');
    if (!run || !(subject instanceof Prey) || population.hounds.length === 0) return;
    if (run !== this.followed) [this.followed, run.reachedAt] = [run, time];
    const onTrail = population.hounds.filter(hasTrail);
    run.hadTrail ||= onTrail.some(({ activity, decision }) => decision && activity !== 'chasing');
    for (const hound of onTrail) {
      const furthest = furthestReached(run, hound.position);
      if (furthest > run.reached) [run.reachedAt, run.leader] = [time, hound];
      run.reached = furthest;
    }
    // A plan's hounds may start anywhere, and cannot lose a trail before they have met it.
    if (this.referee.staged && !run.hadTrail)
      return this.noteDrift(Object.assign(run, { reachedAt: time }), this.noTrail);
    const closest = catcher ?? nearest(onTrail, subject.position, settings.sight);
    const isCalledOff = outcome?.kind === 'got away' && !outcome.timedOut;
    // A quarry that has laid no trail has none to lose.
    if (run.route.length === 1) return this.noteDrift(run, this.noTrail);
    if (closest && !isCalledOff) [run.reachedAt, run.leader] = [time, closest];
    // Gain is what counts, since a dog on the plain rule may run to and fro on trail that the pack has covered.
    if (!run.loss && (isCalledOff || time - run.reachedAt > STALLS / settings.houndSpeed)) this.lose(run);
    if (!run.loss) return;
    if (!isCalledOff && (closest || run.reached > run.loss.point + REACHES / SPACING)) return this.find(run, run.loss);
    this.noteDrift(run, run.loss);
    if (time - run.loss.lookedAt >= LOOKS_EVERY) this.blame(run, run.loss, subject);
  }

  private get run(): Run | undefined {
    return this.runs.get(this.referee.subject);
  }

  private lose(run: Run): void {
    const { marks, route, reached, reachedAt, leader } = run;
    run.loss = { mark: marks.length, point: reached, blame: new Map(), lookedAt: -Infinity, drifts: new Map() };
    const [position, notedAt] = [route[reached], this.world.time];
    run.marks = [...marks, { kind: 'lost', time: reachedAt, notedAt, position, text: '', hound: leader?.name }];
  }

  /** The cause is whatever has spoilt the most trail for the longest, so it may change while the pack casts. */
  private blame(run: Run, loss: Loss, quarry: Prey): void {
    const { blame, mark } = loss;
    for (const fault of faultsAhead(this.world, run.route.slice(run.reached), quarry)) {
      blame.set(fault, (blame.get(fault) ?? 0) + 1);
    }
    const cause = mainCause(blame);
    run.marks = run.marks.with(mark, { ...run.marks[mark], cause, text: `lost here: ${cause}` });
    loss.lookedAt = this.world.time;
  }

  private noteDrift(run: Run, { point, drifts }: Pick<Loss, 'point' | 'drifts'>): void {
    const { time, population } = this.world;
    for (const hound of population.hounds) {
      const { decision, position, heading, activity } = hound;
      const isOnAir = decision?.cue === 'air' && decision.air !== undefined;
      const towards = (isOnAir || decision?.cue === 'drift') && activity !== 'baited' && decision.point;
      if (!towards) continue;
      const source = least(run.route.keys(), (at) => (run.route[at].gap ? Infinity : gap(run.route[at], towards))) ?? 0;
      if (!isOnAir && source <= point + REACHES / SPACING) continue;
      const side = SIDES.at(Math.round(wrapped(bearing(position, towards) - heading) / (Math.PI / 2)));
      const mark: Mark = {
        kind: 'drift',
        time,
        notedAt: time,
        position,
        sign: isOnAir ? 'air' : 'drift',
        text: isOnAir ? 'scent on the wind' : `drift from ${side}`,
        hound: hound.name,
      };
      if (time - Math.max(...Array.from(drifts.values(), (last) => last.time)) > DRIFT_LEADS)
        run.marks = [...run.marks, mark];
      drifts.set(hound, mark);
    }
  }

  private find(run: Run, { drifts }: Loss): void {
    const { time } = this.world;
    const { leader, route, reached } = run;
    const whiff = leader && drifts.get(leader);
    const sign =
      whiff && time - whiff.time < DRIFT_LEADS
        ? whiff.sign
        : leader?.decision?.cue === 'footprint'
          ? 'footprint'
          : 'sight';
    const text = `${leader?.name} ${sign === 'sight' ? 'sees it' : 'has it again'}`;
    const mark: Mark = {
      kind: 'found',
      time,
      notedAt: time,
      position: route[reached],
      text,
      hound: leader?.name,
      sign,
    };
    [run.marks, run.loss, run.reachedAt] = [[...run.marks, mark], undefined, time];
  }

  private trickOf({ activity, escape, spot, pilot, steered, position, smelledPackAt }: Prey): string | undefined {
    if (this.world.time - smelledPackAt < 0.5) return 'smelled the pack';
    if (activity === 'hiding') return 'hid here';
    if (activity === 'leaping') return 'leapt aside';
    if (activity === 'rolling') return escape === 'rollsInGarlic' ? 'rolled in garlic' : 'rolled in a decoy';
    if (
      spot &&
      this.world.terrain.isWater(spot.ref) &&
      (steered || pilot.legs.at(0)?.wading || pilot.legs.at(0)?.direct)
    )
      return 'waded here';
    if (escape === 'doublesBack') return 'doubled back';
    return escape === 'joinsHerd' && nearest(this.world.population.deer, position, 4)
      ? 'ran through the deer'
      : undefined;
  }
}
