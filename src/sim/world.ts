import { ScentField, type Point } from 'navscent';
import type { Ground } from '../level/ground.js';
import type { Obstacle } from '../level/level.js';
import type { Animal } from './animals/animal.js';
import { Barriers } from './ground/barriers.js';
import { apply, type Command, type Commanded } from './commands.js';
import { STEP } from './habitat.js';
import { Movers } from './movement/movers.js';
import { defaultSettings, type Settings } from './settings/parameters.js';
import { Population } from './animals/population.js';
import { Random } from './random.js';
import { Referee } from './scenarios/referee.js';
import type { Scenario } from './scenarios/scenario.js';
import { fieldOptionsOf, withChanges } from './settings/settings.js';
import { Sources } from './ground/sources.js';
import { placeSources, spotAt, stage } from './scenarios/staging.js';
import { Terrain } from './ground/terrain.js';
import type { GateView, WorldEvent, WorldView } from './view.js';

export interface SetUp {
  readonly scenario: Scenario;
  readonly seed: number;
  /** Over the scenario's own. */
  readonly settings?: Partial<Settings>;
}

/** Seconds for which an event stays listed, and that a random route may take. */
const EVENT_LASTS = 3;
const LONGEST_ROUTE = 900;
const PLAYER_DECOYS = 3;

/** The hunt, on a fixed step. Only one world at a time may use a ground. */
export class World implements Commanded {
  readonly scenario: Scenario;
  settings: Settings;
  readonly random: Random;
  readonly terrain: Terrain;
  readonly field: ScentField;
  readonly movers: Movers;
  readonly sources: Sources;
  readonly barriers: Barriers;
  readonly population: Population;
  readonly referee: Referee;
  readonly focus: Point | undefined;
  events: readonly WorldEvent[] = [];
  /** What the player's fox still carries. */
  decoysLeft: number | undefined;
  /** Counted from the moment that the hounds are let go. */
  private steps = 0;
  private pending: Command[] = [];

  constructor(ground: Ground, { scenario, seed, settings = {} }: SetUp) {
    this.scenario = scenario;
    this.settings = withChanges(defaultSettings, { ...scenario.settings, ...settings });
    this.random = new Random(seed);
    this.terrain = new Terrain(ground);
    this.field = new ScentField(this.terrain.graph, fieldOptionsOf(this.settings));
    this.movers = new Movers(ground);
    this.sources = new Sources(this);
    this.barriers = new Barriers(this.terrain, this.field);
    this.population = new Population(this);
    this.focus = scenario.focus && spotAt(this.terrain, scenario.focus.at).position;
    const den = scenario.den && spotAt(this.terrain, scenario.den).position;
    this.referee = new Referee(this, this.population, scenario, den);
    this.decoysLeft = den && PLAYER_DECOYS;
    stage(scenario, this, this.population);
    this.change({});
    this.giveHeadStart();
  }

  /** Seconds since the hounds were let go. */
  get time(): number {
    return this.steps * STEP;
  }

  /** Queues a command for the next step. */
  send(command: Command): void {
    this.pending.push(command);
  }

  /** Carries out queued commands now, as the next step would. Returns why any were refused. */
  applyPending(): string[] {
    const commands = this.pending;
    if (commands.length === 0) return [];
    this.pending = [];
    const refusals = commands.flatMap((command) => apply(command, this) ?? []);
    this.referee.briefHounds();
    return refusals;
  }

  step(): void {
    this.applyPending();
    this.referee.briefHounds();
    this.move(this.population.all);
    this.referee.judge();
  }

  /** Runs for at least `seconds`, or until `done`. */
  run(seconds: number, done?: () => boolean): void {
    for (let left = Math.ceil(seconds / STEP - 1e-6); left > 0 && !done?.(); left--) this.step();
  }

  change(changes: Partial<Settings>): void {
    this.settings = withChanges(this.settings, changes);
    this.field.configure(fieldOptionsOf(this.settings));
    this.population.pack.configure({ earshot: this.settings.earshot });
    this.population.matchSettings();
    for (const animal of this.population.all) animal.applySettings();
  }

  announce(kind: WorldEvent['kind'], position: Point): void {
    this.events = [...this.events, { kind, position, time: this.time }];
  }

  destroy(): void {
    this.movers.destroy();
    this.barriers.clear();
    this.terrain.destroy();
  }

  /** What the page reads. It stays the same object, and always shows the present. */
  readonly view: WorldView = viewOf(this);

  private move(thinkers: readonly Animal[]): void {
    for (const animal of thinkers) animal.think();
    this.movers.update(STEP);
    this.field.advance(STEP);
    this.steps++;
    for (const animal of this.population.all) animal.land();
    this.sources.update();
    if (this.events[0]?.time < this.time - EVENT_LASTS) {
      this.events = this.events.filter(({ time }) => time >= this.time - EVENT_LASTS);
    }
  }

  private giveHeadStart(): void {
    const { prey, deer } = this.population;
    const hasRandomRoute = this.scenario.prey?.some((role) => role.randomRoute);
    const isLaying = (): boolean =>
      prey.some(({ isScripted, pilot }) => isScripted && (pilot.legs.length > 1 || !pilot.staying));
    // Until they are let go the hounds are no threat.
    for (const animal of prey) animal.company = { hounds: [], deer };
    while (this.time < this.scenario.headStart || (hasRandomRoute && isLaying() && this.time < LONGEST_ROUTE)) {
      this.move([...prey, ...deer]);
    }
    for (const animal of prey) animal.company = this.population;
    placeSources(this.scenario, this, true);
    this.steps = 0;
    this.referee.briefHounds();
  }
}

// prettier-ignore
function viewOf(world: World): WorldView {
  return {
    get time(): number { return world.time; },
    get field(): ScentField { return world.field; },
    get huntingGround(): readonly number[] { return world.terrain.refs; },
    get animals(): WorldView['animals'] { return world.population.all; },
    get sources(): WorldView['sources'] { return world.sources.all; },
    get gates(): readonly GateView[] { return world.barriers.gates; },
    get crates(): readonly Obstacle[] { return world.barriers.crates; },
    get events(): readonly WorldEvent[] { return world.events; },
    get den(): Point | undefined { return world.referee.den; },
    get quarry(): readonly string[] { return world.referee.quarry; },
    get hounds(): WorldView['hounds'] { return world.population.hounds; },
    get scenario(): Scenario { return world.scenario; },
    get settings(): Settings { return world.settings; },
    get focus(): Point | undefined { return world.focus; },
    get decoysLeft(): number | undefined { return world.decoysLeft; },
    get score(): WorldView['score'] { return world.referee; },
  };
}
