import { checkPoint, checkRef } from '../scent/check.js';
import { checkField, type ScentField } from '../scent/field/field.js';
import type { Ref, ScentGraph } from '../scent/graph/graph.js';
import type { Point } from '../scent/point.js';
import { smellOfAir } from '../scent/reading/sniff.js';
import {
  loadPolygon,
  readSave,
  savePolygon,
  writeSave,
  type Bytes,
  type SavedPolygon,
} from '../scent/saves/save-file.js';
import { Walker } from '../scent/reading/walker.js';
import { dangerSmelled, leaveDanger, noteDanger, withoutShunned } from './avoid.js';
import type { Decision, Guess } from './decision.js';
import { followGradient } from './gradient.js';
import { finishTrail } from './hound/footprints.js';
import { guessesOf } from './hound/guess.js';
import { takeHint } from './hound/hint.js';
import { huntByNose } from './hound/states.js';
import { lockOn } from './lock-on.js';
import { frontOf, afterTheHunt, freshMemory, renamePolygons, type Memory } from './memory.js';
import { sniff, sniffAir, toWhiff, type Nose, type Reading } from './nose.js';
import { defaultTuning, resolveQuarry, resolveTuning, type TrackerOptions, type Tuning } from './tracker-options.js';
import { fromSaved, toSaved, type SavedMemory } from './saved-memory.js';
import type { Move, Packmates, Situation } from './situation.js';
import { discountPause, isBlocked, Leap, noteAttempt, putOff, reviewAttempt } from './watchdog.js';

/** @internal */
export interface SavedTracker {
  quarry: readonly string[];
  options: TrackerOptions;
  /** The memory names polygons by their place in this list. */
  polygons: SavedPolygon[];
  memory: SavedMemory;
  lured?: SavedTracker;
}

/** How it heeds lures: as a hound that never goes looking for one, and soon tires of one that has gone stale. */
const ON_LURES = { strategy: 'hound', searches: false, patience: 3, lures: [] } as const;

/** A nose and a memory. It decides where to go; moving is left to the game. */
export class Tracker {
  /** @internal */
  memory: Memory = freshMemory();
  /** @internal */
  pack: Packmates | undefined;
  /** @internal Keeps its place for callers that have only a position. */
  readonly walker: Walker;
  /** @internal Whether `reset` has made its last decision void. */
  wasReset = false;
  /** @internal */
  scents: ReadonlySet<string>;
  private leap: Leap | undefined = undefined;
  private tuning = defaultTuning;
  private nose: Nose = defaultTuning;
  private isOnLures = false;
  /** A second mind, whose quarry is the lures. While that has one, this one's hunt waits. */
  private lured: Tracker | undefined = undefined;
  /** The graph that the memory's polygons belong to, and its edition. */
  private graph: ScentGraph;
  private edition: number;

  /** With a list for `quarry`, it follows the first of them that it finds, and at the end of that any that is fresher. */
  constructor(
    readonly field: ScentField,
    quarry: string | readonly string[],
    options: TrackerOptions = {},
  ) {
    this.walker = new Walker(checkField(field).view);
    this.scents = resolveQuarry(quarry);
    this.graph = field.graph;
    this.edition = field.graph.edition;
    this.configure(options);
  }

  /** Opens what `save` made, on the field that was saved with it. */
  static load(field: ScentField, bytes: Bytes): Tracker {
    const { head, version } = readSave<SavedTracker>('tracker', checkField(field).graph, bytes);
    return Tracker.restore(field, head, version);
  }

  /** @internal */
  static restore(
    field: ScentField,
    { quarry, options, polygons, memory, lured }: SavedTracker,
    version: number,
  ): Tracker {
    const tracker = new Tracker(field, quarry, options);
    tracker.memory = renamePolygons(fromSaved(memory, version), (place) => loadPolygon(field.graph, polygons[place]));
    if (lured) tracker.heedLuresWith(Tracker.restore(field, lured, version));
    return tracker;
  }

  get quarry(): readonly string[] {
    return [...this.scents];
  }

  get options(): Tuning {
    return this.tuning;
  }

  configure(options: TrackerOptions): void {
    const before = this.tuning;
    const { strategy, sensitivity, ignore, lures, avoid } = (this.tuning = resolveTuning(before, options));
    this.nose = { ignore: [...ignore, ...lures], sensitivity: strategy === 'hound' ? sensitivity : 0 };
    if (strategy !== before.strategy) this.memory = { ...afterTheHunt(this.memory), here: -1, previous: -1 };
    if (String(avoid) !== String(before.avoid)) Object.assign(this.memory, { shunned: new Map(), flight: undefined });
    if (String(lures) !== String(before.lures) || lures.length === 0) this.lured = undefined;
    if (lures.length > 0) this.heedLuresWith(this.lured ?? new Tracker(this.field, lures));
  }

  /** Forgets the hunt, and is as a new tracker: if its nose is still on a trail, it takes that up again. */
  reset(): void {
    this.memory = freshMemory();
    this.leap = undefined;
    this.lured?.reset();
    this.wasReset = true;
  }

  /**
   * Gives it a scent, or a list of them, to follow. If it is working one of them it carries on to the end of that trail,
   * and if it is searching for some it searches on. After that, or at once otherwise, it passes over the footprints that it
   * has followed and takes any other trail, even an older one of the same scent.
   */
  follow(quarry: string | readonly string[]): void {
    const { scent, state, fronts } = this.memory;
    const sought = scent === undefined ? this.quarry : [scent];
    this.scents = resolveQuarry(quarry);
    const carriesOn = state !== 'gave-up' && sought.some((one) => this.scents.has(one));
    this.leap = undefined;
    if (!carriesOn) this.memory = afterTheHunt(this.memory);
    this.memory.fronts = fronts.filter((front) => this.scents.has(front.scent));
    for (const front of this.memory.fronts) if (front.scent !== this.memory.scent) finishTrail(front);
    if (this.memory.scent !== undefined) this.memory.sentAt = this.field.time;
  }

  /** The quarry was seen or heard at a point just now. A hound goes there, even one that gave up, and hunts on from there. */
  hint(point: Point): void {
    checkPoint('point', point);
    this.followGround();
    if (this.tuning.strategy === 'hound') takeHint(this.field.view, this.memory, point);
  }

  /** Where it thinks that the trail goes on, likeliest first. The shares add up to 1. There are none while it is on the trail. */
  guesses(): Guess[] {
    this.followGround();
    return guessesOf(this.field.view, this.memory, this.pack?.companyOf(this.memory, this.scents) ?? []);
  }

  /** Call it at least on entering a polygon, and twice a second while standing; every frame is fine too. */
  next(ref: Ref, position?: Point): Decision {
    checkRef(ref);
    if (position !== undefined) checkPoint('position', position);
    this.followGround();
    this.wasReset = false;
    const { memory, tuning } = this;
    const field = this.field.view;
    const here = field.polygonOf(ref);
    if (here < 0) return this.toDecision({ state: memory.state, reason: 'off the mesh' });

    const spot = position ? { x: position.x, y: position.y, z: position.z } : field.centreOf(here);
    const aside = this.heedLures(ref, spot, position !== undefined);
    if (aside) return aside;
    if (here !== memory.here) [memory.previous, memory.here] = [memory.here, here];
    discountPause(memory, spot, field.time);
    memory.position = spot;
    reviewAttempt(memory, field.time);
    const readings = this.sniffAround(here, spot);
    const situation = this.situationAt(here, spot, position !== undefined, readings);
    const move = leaveDanger(situation) ?? (tuning.strategy === 'hound' ? huntByNose : followGradient)(situation);
    memory.state = move.state;
    if (move.state === 'searching' || move.state === 'gave-up') memory.scent = undefined;
    noteAttempt(situation, move);
    if (move.bays) this.pack?.bay(situation);
    const decision = this.toDecision(move, situation);
    const jump = move.step?.link === undefined ? undefined : field.jumpOf(move.step.link);
    this.leap = jump && new Leap({ ...decision, bays: false }, jump.to);
    return decision;
  }

  /** `next`, for a caller that has only a position. */
  nextAt(point: Point): Decision {
    checkPoint('point', point);
    const entered = this.walker.moveTo(point);
    if (this.leap?.goesOn(point, this.walker.ref, this.field.time)) return this.leap.decision;
    // Its goal may be a sliver that this one move has crossed.
    const crossed = entered.slice(0, -1).map((ref) => this.next(ref, point));
    const decision = this.next(this.walker.ref, point);
    return crossed.some(({ bays }) => bays) ? { ...decision, bays: true } : decision;
  }

  save(): Uint8Array {
    return writeSave('tracker', this.field.graph, this.describe());
  }

  /** @internal */
  describe(): SavedTracker {
    this.followGround();
    const places = new Map<number, number>();
    const memory = renamePolygons(this.memory, (polygon) => {
      if (!places.has(polygon)) places.set(polygon, places.size);
      return places.get(polygon) ?? -1;
    });
    const polygons = Array.from(places.keys(), (polygon) => savePolygon(this.graph, polygon));
    const lured = this.lured?.describe();
    return { quarry: this.quarry, options: this.tuning, polygons, memory: toSaved(memory), lured };
  }

  private heedLuresWith(mind: Tracker): void {
    mind.isOnLures = true;
    mind.configure({ ...this.tuning, ...ON_LURES });
    this.lured = mind;
  }

  private heedLures(ref: Ref, position: Point, hasPosition: boolean): Decision | undefined {
    const decision = this.lured?.next(ref, hasPosition ? position : undefined);
    if (decision?.state !== 'tracking' && decision?.state !== 'at-source' && decision?.cue !== 'air') return undefined;
    putOff(this.memory, position, this.field.time);
    this.leap = this.lured?.leap;
    return { ...decision, bays: false, patienceLeft: this.patienceLeft() };
  }

  /** Notes any danger in reach, and returns the readings of its quarry. */
  private sniffAround(here: number, position: Point): Reading[] {
    const { memory, tuning, nose } = this;
    const { view } = this.field;
    const { scent } = memory;
    const patches = view.patchesInReach(here, position, tuning.strategy === 'hound' ? tuning.noseRadius : 0);
    if (tuning.avoid.length > 0) noteDanger(view, patches, tuning.avoid, nose, memory);
    return scent === undefined
      ? lockOn(view, patches, this.scents, nose, memory)
      : patches.map((patch) => sniff(view, patch, scent, nose));
  }

  private situationAt(here: number, position: Point, hasPosition: boolean, readings: readonly Reading[]): Situation {
    const { memory, tuning, nose, isOnLures, pack } = this;
    const field = this.field.view;
    const isOpen: Situation['isOpen'] = (from, link) =>
      !field.isBarred(link, position) && !isBlocked(memory, from, field.targetOf(link));
    const isSafe: Situation['passes'] = (from, link) => isOpen(from, link) && !memory.shunned.has(field.targetOf(link));
    const air = sniffAir(field, readings[0], (scent) => scent === memory.scent, nose);
    return {
      field,
      now: field.time,
      tuning,
      nose,
      isOnLures,
      memory,
      pack,
      quarry: this.scents,
      here,
      position,
      hasPosition,
      readings: withoutShunned(readings, memory),
      // What was given off before its freshest footprint can only lead back to where it has been.
      airborne: air && field.time - air.age > frontOf(memory) ? air : undefined,
      isOpen,
      passes: memory.shunned.size > 0 ? isSafe : isOpen,
    };
  }

  /** @internal Moves its memory on to the field's present polygons. What has changed twice in between is forgotten. */
  followGround(): void {
    this.lured?.followGround();
    const [old, edition, graph] = [this.graph, this.edition, this.field.graph];
    if (old === graph && edition === graph.edition) return;
    [this.graph, this.edition] = [graph, graph.edition];
    let isTouched = old !== graph;
    this.memory = renamePolygons(this.memory, (polygon) => {
      isTouched ||= old.hasLost(polygon, edition);
      return this.field.view.successorOf(old, edition, polygon);
    });
    if (!isTouched) return;
    const { hound, flight, watch } = this.memory;
    if (hound.goal?.point) {
      const [polygon] = graph.polygonsUnder(hound.goal.point);
      Object.assign(hound.goal, polygon === undefined ? { point: undefined } : { polygon });
    }
    // Routes have changed, so detours and blocked steps get another try.
    for (const goal of [hound.goal, flight?.goal]) goal?.detours?.clear();
    watch.blocked = [];
  }

  private patienceLeft(): number {
    const [{ strategy, patience }, { time }] = [this.tuning, this.field];
    const { progressAt = time } = this.memory;
    if (strategy !== 'hound') return Infinity;
    return progressAt === -Infinity ? 0 : Math.max(0, patience - (time - progressAt));
  }

  private toDecision({ state, reason, cue, step, pace = 1, bays = false }: Move, situation?: Situation): Decision {
    const { readings = [], airborne } = situation ?? {};
    const { view } = this.field;
    const air = airborne && smellOfAir(airborne);
    return {
      state,
      target: step && view.refOf(step.polygon),
      point: step?.point,
      goal: step && (step.goal ?? step.point),
      reason,
      cue,
      air: air && { strength: air.strength, from: air.from },
      danger: situation && dangerSmelled(situation),
      patienceLeft: this.patienceLeft(),
      pace: step ? pace : 0,
      scent: this.memory.scent,
      smelled: readings.map((reading) => toWhiff(view, reading)),
      bays,
    };
  }
}
