import type { Point } from 'navscent';
import type { Hound } from '../animals/hound.js';
import { Prey } from '../animals/prey.js';
import { bearing, distance, minBy, nearest, roundedPoint, wrapped } from '../basics/space.js';
import type { Referee } from '../referee/referee.js';
import type { AnimalView, Cause, Mark, RoutePoint, StoryView } from '../view.js';
import { faultsAhead, isOnAnother, mainCause, type Scene } from './causes.js';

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

/** The last scented point of the route that lies within a hound's reach, or else the one that was reached before. */
function furthestReached({ route, reached }: StoryView, hound: Point): number {
  // Most of the route is far off, which one subtraction shows.
  const isBeyond = (at: RoutePoint): boolean => Math.abs(at.x - hound.x) > REACHES || distance(at, hound) > REACHES;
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
  readonly route: RoutePoint[] = [];
  marks: readonly Mark[] = [];
  /** The furthest point of the route that a hound has tracked to, when, and which. */
  reached = 0;
  private reachedAt: number | undefined = undefined;
  private leader: Hound | undefined = undefined;
  met: StoryView['met'] = undefined;
  hadDrift = false;
  hadPlume = false;
  private loss: Loss | undefined = undefined;
  private lastTrick: { text: string; time: number } | undefined = undefined;
  /** Hounds that start elsewhere cannot lose a trail before they have met it. */
  private startsOnTrail: boolean | undefined = undefined;
  private readonly noTrail: Pick<Loss, 'point' | 'drifts'> = { point: -Infinity, drifts: new Map() };

  constructor(
    private readonly scene: Scene,
    private readonly referee: Pick<Referee, 'subject' | 'outcome' | 'catcher' | 'victim' | 'phase'>,
  ) {}

  get hadTrail(): boolean {
    return this.met !== undefined;
  }

  /** Call several times a second, and at the last step of the hunt. */
  follow(): void {
    const { subject, phase } = this.referee;
    const noses: readonly AnimalView[] = this.scene.population.all;
    const isOwn = (nose: AnimalView): boolean =>
      nose.activity !== 'baited' && !(subject instanceof Prey && isOnAnother(nose, subject));
    this.hadDrift ||= noses.some((nose) => nose.decision?.cue === 'drift' && isOwn(nose));
    this.hadPlume ||= noses.some((nose) => nose.decision?.cue === 'air' && isOwn(nose));
    if (!(subject instanceof Prey)) return;
    this.followQuarry(subject);
    if (phase !== 'head start' && this.scene.population.hounds.length > 0) this.followPack(subject, isOwn);
  }

  /** The viewer has wiped these polygons. */
  noteWipe(refs: readonly number[]): void {
    for (const [at, point] of this.route.entries()) {
      if (refs.includes(this.scene.terrain.snap(point)?.ref ?? -1))
        this.route[at] = { ...point, gap: point.gap ?? 'wiped away' };
    }
  }

  private followQuarry(quarry: Prey): void {
    const { time, field } = this.scene;
    const { position, pilot, gapInTrail: gap } = quarry;
    const last = this.route.at(-1);
    if (!last || distance(last, position) >= SPACING || (last.gap && !gap && pilot.staying)) {
      this.route.push({ ...position, gap, laidAt: field.time, strength: quarry.strength() });
    }
    const text = this.trickOf(quarry);
    if (!text) return;
    const isNew = this.lastTrick?.text !== text || time - this.lastTrick.time > SAME_TRICK;
    if (isNew) this.marks = [...this.marks, { kind: 'trick', time, notedAt: time, position, text }];
    this.lastTrick = { text, time };
  }

  private followPack(quarry: Prey, isOwn: (hound: Hound) => boolean): void {
    const { time, settings, population, field } = this.scene;
    const { outcome, catcher, victim } = this.referee;
    const { route } = this;
    const hounds = population.hounds.filter(isOwn);
    const onTrail = hounds.filter(
      ({ activity, decision }) => ['chasing', 'at-source'].includes(activity) || decision?.cue === 'footprint',
    );
    this.startsOnTrail ??= nearest(population.hounds, route[0], STALLS) !== undefined;
    this.reachedAt ??= time;
    const finder = !this.met && onTrail.find(({ activity, decision }) => decision?.scent && activity !== 'chasing');
    if (finder) {
      const at = minBy(route, (point) => distance(point, finder.position)) ?? route[0];
      this.met = { at: roundedPoint(at), age: field.time - at.laidAt, hound: finder.name };
    }
    for (const hound of onTrail) {
      const furthest = furthestReached(this, hound.position);
      if (furthest > this.reached) [this.reachedAt, this.leader] = [time, hound];
      this.reached = furthest;
    }
    // A quarry that has laid no trail has none to lose.
    if (route.length === 1 || !(this.met || this.startsOnTrail)) {
      this.reachedAt = time;
      return this.noteDrift(hounds, this.noTrail);
    }
    const closest = (victim ? undefined : catcher) ?? nearest(onTrail, quarry.position, settings.sight);
    const isCalledOff = outcome?.kind === 'got away' && !outcome.timedOut;
    if (closest && !isCalledOff) [this.reachedAt, this.leader] = [time, closest];
    // Gain is what counts, since a dog on the plain rule may run to and fro on trail that the pack has covered.
    if (!this.loss && (isCalledOff || time - this.reachedAt > STALLS / settings.houndSpeed)) this.lose(this.reachedAt);
    const { loss } = this;
    if (!loss) return;
    if (!isCalledOff && (closest || this.reached > loss.point + REACHES / SPACING)) return this.find(loss);
    this.noteDrift(hounds, loss);
    if (time - loss.lookedAt >= LOOKS_EVERY) this.blame(loss, quarry);
  }

  private lose(time: number): void {
    const { marks, route, reached, leader } = this;
    this.loss = { mark: marks.length, point: reached, blame: new Map(), lookedAt: -Infinity, drifts: new Map() };
    const [position, notedAt] = [route[reached], this.scene.time];
    this.marks = [...marks, { kind: 'lost', time, notedAt, position, text: '', hound: leader?.name }];
  }

  /** The cause is whatever has spoilt the most trail for the longest, so it may change while the pack casts. */
  private blame(loss: Loss, quarry: Prey): void {
    const { blame, mark } = loss;
    for (const fault of faultsAhead(this.scene, this.route.slice(this.reached), quarry)) {
      blame.set(fault, (blame.get(fault) ?? 0) + 1);
    }
    const cause = mainCause(blame);
    this.marks = this.marks.with(mark, { ...this.marks[mark], cause, text: `lost here: ${cause}` });
    loss.lookedAt = this.scene.time;
  }

  private noteDrift(hounds: readonly Hound[], { point, drifts }: Pick<Loss, 'point' | 'drifts'>): void {
    const { time } = this.scene;
    for (const hound of hounds) {
      const { decision, position, heading } = hound;
      const isOnAir = decision?.cue === 'air' && decision.air !== undefined;
      const towards = (isOnAir || decision?.cue === 'drift') && decision.point;
      if (!towards) continue;
      const source =
        minBy(this.route.keys(), (at) => (this.route[at].gap ? Infinity : distance(this.route[at], towards))) ?? 0;
      if (!isOnAir && source <= point + REACHES / SPACING) continue;
      const side = SIDES.at(Math.round(wrapped(bearing(position, towards) - heading) / (Math.PI / 2)));
      const mark: Mark = {
        kind: 'drift',
        time,
        notedAt: time,
        position,
        sign: isOnAir ? 'air' : 'drift',
        text: isOnAir ? 'scent on the wind' : `a whiff from ${side}`,
        hound: hound.name,
      };
      if (time - Math.max(...Array.from(drifts.values(), (last) => last.time)) > DRIFT_LEADS)
        this.marks = [...this.marks, mark];
      drifts.set(hound, mark);
    }
  }

  private find({ drifts }: Loss): void {
    const { time } = this.scene;
    const { leader, route, reached } = this;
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
    [this.marks, this.loss, this.reachedAt] = [[...this.marks, mark], undefined, time];
  }

  private trickOf({ activity, escape, spot, pilot, steered, position, smelledPackAt }: Prey): string | undefined {
    if (this.scene.time - smelledPackAt < 0.5) return 'smelled the pack';
    if (activity === 'hiding') return 'hid here';
    if (activity === 'leaping') return 'leapt aside';
    if (activity === 'rolling') return escape === 'rollsInGarlic' ? 'rolled in garlic' : 'rolled in a decoy';
    if (
      spot &&
      this.scene.terrain.isWater(spot.ref) &&
      (steered || pilot.legs.at(0)?.wading || pilot.legs.at(0)?.direct)
    )
      return 'waded here';
    if (escape === 'doublesBack') return 'doubled back';
    return escape === 'joinsHerd' && nearest(this.scene.population.deer, position, 4)
      ? 'ran through the deer'
      : undefined;
  }
}
