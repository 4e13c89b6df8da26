import { ScentField, type Point } from 'navscent';
import type { Ground } from '../../level/ground.js';
import type { Obstacle } from '../../level/level.js';
import { Population } from '../animals/population.js';
import { STEP, stepsIn, STRIDE } from '../basics/clock.js';
import { Random } from '../basics/random.js';
import { Barriers } from '../ground/barriers.js';
import { groundFor } from '../ground/planned-ground.js';
import { Sources } from '../ground/sources.js';
import { Terrain } from '../ground/terrain.js';
import { MOST_ANIMALS, Movers } from '../movement/movers.js';
import type { Chase } from '../plans/chase.js';
import { BEFOREHAND, type Command, type Stamped } from '../plans/command.js';
import type { Plan } from '../plans/plan-schema.js';
import { hasQuarry, onNavMesh } from '../plans/plan.js';
import { kindOf, type Kind, type Scenario } from '../plans/scenario.js';
import { Referee } from '../referee/referee.js';
import { defaultSettings, type Settings } from '../settings/parameters.js';
import { fieldOptionsOf, windOf, withChanges } from '../settings/settings.js';
import { Story } from '../story/story.js';
import type { GateView, PlanView, WorldEvent, WorldView } from '../view.js';
import { apply, changesNothing, type Commanded } from './commands.js';
import { nextPlan } from './plan-of-chase.js';
import { stagePlan } from './stage-plan.js';

/** Seconds for which an event stays listed. */
const EVENT_LASTS = 3;
const PLAYER_DECOYS = 3;
/** Steps between the story's looks at the chase. */
const STORY_EVERY = 3;

/** One chase, played on a fixed step. Only one world at a time may use a ground. */
export class World implements Commanded {
  readonly scenario: Scenario;
  readonly kind: Kind;
  /** The chase as it stands, with the commands given so far and any that are still to be replayed. */
  chase: Chase & { readonly settings: Settings; readonly commands: readonly Stamped[] };
  settings: Settings;
  readonly random: Random;
  readonly terrain: Terrain;
  readonly field: ScentField;
  readonly movers: Movers;
  readonly sources: Sources;
  readonly barriers: Barriers;
  readonly population: Population;
  readonly referee: Referee;
  readonly story: Story;
  readonly staged: PlanView;
  readonly letGoAt: number = Infinity;
  events: readonly WorldEvent[] = [];
  /** What the player's fox still carries. */
  decoysLeft: number | undefined;
  /** Since the first chase opened, and so below 0 in a head start that is not shown. */
  steps = 0;
  /** How many of the chase's commands have been carried out. */
  private done = 0;
  /** Of the animals' present stride. */
  private stepsLeft = 0;

  /**
   * The caller steps through the staging, which on a crowded level takes too long to do at once. A world that
   * `takesCommands` keeps room for all the animals that they could add.
   */
  constructor(ground: Ground, chase: Chase, takesCommands = true) {
    const { scenario, seed, run = 0, start, commands = [] } = chase;
    this.scenario = scenario;
    this.settings = withChanges(defaultSettings, { ...scenario.settings, ...chase.settings });
    const kind = (this.kind = kindOf(scenario));
    this.chase = { ...chase, settings: this.settings, commands };
    for (const command of commands.filter(({ step }) => step === BEFOREHAND)) {
      if (command.type === 'set') this.settings = withChanges(this.settings, command.changes);
      this.done++;
    }
    const plan = start?.plan ?? onNavMesh(scenario.plan, ground.level);
    this.random = new Random((seed + run) ^ Math.imul(start?.chases ?? 0, 0x9e3779b1));
    this.terrain = new Terrain(groundFor(plan, ground), this.settings.cells);
    this.field = new ScentField(this.terrain.graph, fieldOptionsOf(this.settings));
    this.movers = new Movers(this.terrain.ground, takesCommands ? MOST_ANIMALS : mostAnimalsIn(plan, this.chase));
    this.sources = new Sources(this);
    this.barriers = new Barriers(this.terrain, this.field, ground.level.gates);
    this.population = new Population(this, !kind.hasChases);
    this.decoysLeft = kind.steers === 'quarry' ? PLAYER_DECOYS : undefined;
    const staged = (this.staged = stagePlan(plan, this, kind.steers));
    if (plan.restByChance && !start) this.sources.sowGarlic(this.random);
    const { hounds, prey, deer } = this.population;
    const cast = { hounds: hounds.length, prey: prey.length, bystanders: deer.length, garlic: 0 };
    this.change(plan.restByChance ? {} : cast);
    if (!plan.restByChance) this.chase = { ...this.chase, settings: { ...this.chase.settings, ...cast } };

    const headStart = stepsIn(staged.headStart);
    this.steps = start?.steps ?? (scenario.own ? 0 : -headStart);
    this.letGoAt = (this.steps + headStart) * STEP;
    const startsAt = Math.max(0, this.time);
    const timedFrom = scenario.own ? startsAt : this.letGoAt;
    const runner = staged.route.length === 0 && hasQuarry(plan) && kind.hasChases ? prey.at(0) : undefined;
    runner?.makeOff(this.letGoAt);
    const terms = { staged, kind, start, meet: runner?.position, startsAt, timedFrom };
    this.referee = new Referee(this, this.population, terms);
    this.story = new Story(this, this.referee);
    this.replayCommands();
  }

  /** A world at the first moment of its chase. */
  static open(ground: Ground, chase: Chase, takesCommands = true): World {
    const world = new World(ground, chase, takesCommands);
    while (world.isStaging) world.step();
    return world;
  }

  /** Whether the trails that the chase opens on are still being laid. */
  get isStaging(): boolean {
    return this.steps < 0;
  }

  get time(): number {
    return this.steps * STEP;
  }

  get isOver(): boolean {
    return this.referee.isOver;
  }

  /** The chase that takes up where this one stands. */
  get next(): Chase {
    const { scenario, settings, steps } = this;
    const { catches, escapes } = this.referee;
    const start = { chases: (this.chase.start?.chases ?? 0) + 1, steps, catches, escapes, plan: nextPlan(this) };
    return { scenario, seed: this.chase.seed, settings, start };
  }

  /** Carries out a command now, in place of any that were still to be replayed. Returns why not, if it cannot. */
  send(command: Command): string | undefined {
    if (changesNothing(command, this)) return undefined;
    const refusal = this.carryOut(command);
    if (refusal || !this.kind.hasChases) return refusal;
    const commands = [...this.chase.commands.slice(0, this.done++), { ...command, step: this.steps }];
    this.chase = { ...this.chase, commands };
    return undefined;
  }

  step(): void {
    const { referee, story } = this;
    const isTold = this.kind.hasChases && referee.phase !== 'ending';
    this.move();
    if (!this.isStaging) referee.judge();
    if (isTold && (this.steps % STORY_EVERY === 0 || referee.outcome)) story.follow();
    this.replayCommands();
  }

  /** Runs for at least `seconds`, or until `done`. */
  run(seconds: number, done?: () => boolean): void {
    for (let left = stepsIn(seconds); left > 0 && !done?.(); left--) this.step();
  }

  change(changes: Partial<Settings>): void {
    this.settings = withChanges(this.settings, changes);
    this.field.configure(fieldOptionsOf(this.settings, this.staged.plan.wounded));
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

  private carryOut(command: Command): string | undefined {
    const refusal = apply(command, this);
    this.referee.briefHounds();
    return refusal;
  }

  private replayCommands(): void {
    const { commands } = this.chase;
    while (!this.isStaging && commands[this.done]?.step <= this.steps) this.carryOut(commands[this.done++]);
  }

  private stride(): void {
    const { all } = this.population;
    for (const animal of all) animal.think();
    this.movers.update(STRIDE.seconds);
    for (const animal of all) animal.stride();
    this.stepsLeft = STRIDE.steps;
  }

  private move(): void {
    if (this.stepsLeft === 0) this.stride();
    for (const animal of this.population.all) animal.glide(this.stepsLeft);
    this.stepsLeft--;
    this.field.advance(STEP);
    this.steps++;
    this.sources.update();
    if (this.events[0]?.time < this.time - EVENT_LASTS) {
      this.events = this.events.filter(({ time }) => time >= this.time - EVENT_LASTS);
    }
  }
}

function mostAnimalsIn({ hounds, others }: Plan, { settings, commands }: World['chase']): number {
  const all = [settings, ...commands.flatMap((command) => (command.type === 'set' ? command.changes : []))];
  const most = (key: 'hounds' | 'prey' | 'bystanders'): number => Math.max(...all.map((one) => one[key] ?? 0));
  // Any command may place one, and the player's fox is there even with no prey.
  return hounds.length + others.length + most('hounds') + most('prey') + most('bystanders') + commands.length + 1;
}

// prettier-ignore
function viewOf(world: World): WorldView {
  return {
    get time(): number { return world.time; },
    get field(): ScentField { return world.field; },
    get wind(): WorldView['wind'] { return windOf(world.settings); },
    get polygons(): WorldView['polygons'] { return world.terrain.polygons; },
    get huntingGround(): readonly number[] { return world.terrain.refs; },
    get animals(): WorldView['animals'] { return world.population.all; },
    get sources(): WorldView['sources'] { return world.sources.all; },
    get gates(): readonly GateView[] { return world.barriers.gates; },
    get crates(): readonly Obstacle[] { return world.barriers.crates; },
    get events(): readonly WorldEvent[] { return world.events; },
    get den(): Point | undefined { return world.referee.home?.den; },
    get turn(): Point | undefined { return world.referee.home?.turn; },
    get quarry(): readonly string[] { return world.referee.quarry; },
    get hounds(): WorldView['hounds'] { return world.population.hounds; },
    get scenario(): Scenario { return world.scenario; },
    get kind(): Kind { return world.kind; },
    get staged(): PlanView { return world.staged; },
    get settings(): Settings { return world.settings; },
    get decoysLeft(): number | undefined { return world.decoysLeft; },
    get score(): WorldView['score'] { return world.referee; },
    get story(): WorldView['story'] { return world.story; },
  };
}
