import { checkPoint, checkRef, refuse } from '../scent/check.js';
import { ScentField } from '../scent/field/field.js';
import { centreOf } from '../scent/graph/geometry.js';
import type { ScentGraph } from '../scent/graph/graph.js';
import { twinOf } from '../scent/graph/overlap.js';
import type { Point } from '../scent/point.js';
import { loadPolygon, readSave, savePolygon, writeSave, type SavedPoint } from '../scent/saves/save-file.js';
import type { Decision } from './decision.js';
import { gradientMove } from './gradient.js';
import { houndMove } from './hound/states.js';
import { lockOn } from './lock-on.js';
import { flatten, freshMemory, inflate, type FlatMemory, type Memory } from './memory.js';
import { polygonsInReach, sniff, toWhiff, type Reading } from './nose.js';
import { defaultTuning, resolveQuarry, resolveTuning, type TrackerOptions } from './tracker-options.js';
import type { Pack } from './pack.js';
import type { Move, Situation } from './situation.js';
import { isBlocked, noteAttempt, reviewAttempt } from './watchdog.js';

/** @internal */
export interface SavedTracker {
  quarry: readonly string[];
  options: TrackerOptions;
  /** The memory names polygons by their place in this list. */
  polygons: SavedPoint[];
  memory: FlatMemory;
}

/** A nose and a memory. It decides where to go; moving is left to the game. */
export class Tracker {
  /** @internal */
  memory: Memory = freshMemory();
  /** @internal */
  pack: Pack | undefined;
  private scents: ReadonlySet<string>;
  private tuning: TrackerOptions;
  /** The graph that the memory's polygons belong to. */
  private graph: ScentGraph;

  /** With a list for `quarry`, it locks on to the first of them that it finds. */
  constructor(
    readonly field: ScentField,
    quarry: string | readonly string[],
    options: Partial<TrackerOptions> = {},
  ) {
    if (!(field instanceof ScentField)) refuse('field', field, 'a ScentField');
    this.scents = resolveQuarry(quarry);
    this.tuning = resolveTuning(defaultTuning, options);
    this.graph = field.graph;
  }

  /** Opens what `save` made, on the field that was saved with it. */
  static load(field: ScentField, bytes: Uint8Array): Tracker {
    return Tracker.restore(field, readSave<SavedTracker>('tracker', field.graph, bytes).head);
  }

  /** @internal */
  static restore(field: ScentField, { quarry, options, polygons, memory }: SavedTracker): Tracker {
    const tracker = new Tracker(field, quarry, options);
    tracker.memory = inflate(flatten(memory, (place) => loadPolygon('tracker', field.graph, polygons[place])));
    return tracker;
  }

  get quarry(): readonly string[] {
    return [...this.scents];
  }

  get options(): TrackerOptions {
    return this.tuning;
  }

  configure(options: Partial<TrackerOptions>): void {
    const { strategy } = this.tuning;
    this.tuning = resolveTuning(this.tuning, options);
    if (this.tuning.strategy !== strategy) this.memory = freshMemory();
  }

  /**
   * Gives it a scent, or a list of them, to follow. If it is working one of them, or searching for some, it carries on.
   * Otherwise it searches anew, even after giving up, and passes over trails that it has already followed to their end.
   */
  follow(quarry: string | readonly string[]): void {
    const { scent, state, fronts, here, previous } = this.memory;
    const sought = scent === undefined ? this.quarry : [scent];
    this.scents = resolveQuarry(quarry);
    const carriesOn = state !== 'gave-up' && sought.some((one) => this.scents.has(one));
    if (!carriesOn) this.memory = { ...freshMemory(), here, previous };
    this.memory.fronts = fronts.filter((front) => this.scents.has(front.scent));
  }

  /** Call it at least on entering a polygon, and twice a second while standing; every frame is fine too. */
  next(ref: number, position?: Point): Decision {
    checkRef(ref);
    if (position !== undefined) checkPoint('position', position);
    this.followRemap();
    const { memory, tuning } = this;
    const { store } = this.field;
    const { mesh } = this.graph;
    const here = this.graph.polygonOf(ref);
    if (here < 0) return this.toDecision({ reason: 'off the mesh' }, []);

    const spot = position ? { x: position.x, y: position.y, z: position.z } : centreOf(mesh, here);
    if (here !== memory.here) [memory.previous, memory.here] = [memory.here, here];
    memory.position = spot;
    reviewAttempt(memory, store.time);
    const situation: Situation = {
      store,
      tuning,
      memory,
      pack: this.pack,
      quarry: this.scents,
      here,
      position: spot,
      readings: this.sniffAround(here, spot),
      passes: (from, link) =>
        store.closed[mesh.linkTarget[link]] === 0 && !isBlocked(memory, from, mesh.linkTarget[link]),
    };
    const move = tuning.strategy === 'hound' ? houndMove(situation) : gradientMove(situation);
    noteAttempt(memory, mesh, spot, move.step ? mesh.linkTarget[move.step.link] : -1, store.time);
    if (move.bays) this.pack?.bay(situation);
    return this.toDecision(move, situation.readings);
  }

  save(): Uint8Array {
    return writeSave('tracker', this.field.graph, this.describe(), []);
  }

  /** @internal */
  describe(): SavedTracker {
    this.followRemap();
    const places = new Map<number, number>();
    const memory = flatten(this.memory, (polygon) => {
      if (!places.has(polygon)) places.set(polygon, places.size);
      return places.get(polygon) ?? -1;
    });
    const polygons = Array.from(places.keys(), (polygon) => savePolygon(this.graph, polygon));
    return { quarry: this.quarry, options: this.tuning, polygons, memory };
  }

  private sniffAround(here: number, position: Point): Reading[] {
    const { memory, tuning } = this;
    const { store } = this.field;
    const isHound = tuning.strategy === 'hound';
    const nose = isHound ? tuning : { ignore: tuning.ignore, sensitivity: 0 };
    const polygons = polygonsInReach(store, here, position, isHound ? tuning.noseRadius : 0);
    return memory.scent === undefined
      ? lockOn(store, polygons, this.scents, nose, memory)
      : polygons.map((polygon) => sniff(store, polygon, memory.scent, nose));
  }

  private followRemap(): void {
    const [old, graph] = [this.graph, this.field.graph];
    if (old === graph) return;
    this.graph = graph;
    this.memory = inflate(
      flatten(this.memory, (polygon) => {
        const twin = twinOf(old.mesh, polygon, graph);
        return twin >= 0 ? twin : graph.nearest(centreOf(old.mesh, polygon), 1);
      }),
    );
    // Routes have changed, so the sweep ranks its ground again and blocked steps get another try.
    if (this.memory.cast) Object.assign(this.memory.cast, { radius: 0, ranks: new Map() });
    this.memory.blocked = [];
  }

  private toDecision({ reason, step, pace = 1, bays = false }: Move, readings: readonly Reading[]): Decision {
    const { mesh } = this.graph;
    return {
      state: this.memory.state,
      target: step && mesh.refs[mesh.linkTarget[step.link]],
      point: step?.point,
      reason,
      pace: step ? pace : 0,
      scent: this.memory.scent,
      smelled: readings.map((reading) => toWhiff(this.field.store, reading)),
      bays,
    };
  }
}
