import { ScentField, type Point } from 'navscent';
import type { Ground } from '../level/ground.js';
import type { Obstacle } from '../level/level.js';
import { Population } from './animals/population.js';
import { BEFOREHAND, type Chase, type Stamped } from './chases/chase.js';
import { leftoversOf, takeOver } from './chases/handover.js';
import { Story } from './chases/story.js';
import { apply, changesNothing, type Command, type Commanded } from './commands.js';
import { Barriers } from './ground/barriers.js';
import { Sources } from './ground/sources.js';
import { Terrain } from './ground/terrain.js';
import { STEP, stepsIn, STRIDE } from './habitat.js';
import { rulesOf } from './kinds/kinds.js';
import type { Rules } from './kinds/rules.js';
import { MOST_ANIMALS, Movers } from './movement/movers.js';
import { groundFor, stagePlan } from './plans/stage-plan.js';
import { Random } from './random.js';
import { Referee } from './scenarios/referee.js';
import type { Scenario } from './scenarios/scenario.js';
import { placeSources, spotAt, stage } from './scenarios/staging.js';
import { defaultSettings, type Settings } from './settings/parameters.js';
import { fieldOptionsOf, withChanges } from './settings/settings.js';
import type { GateView, PlanView, WorldEvent, WorldView } from './view.js';

/** Seconds for which an event stays listed, and that a random route may take. */
const EVENT_LASTS = 3;
const LONGEST_ROUTE = 900;
const PLAYER_DECOYS = 3;
/** Steps between the story's looks at the chase. */
const STORY_EVERY = 3;

/** One chase, played on a fixed step. Only one world at a time may use a ground. */
export class World implements Commanded {
  readonly scenario: Scenario;
  readonly rules: Rules;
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
  readonly focus: Point | undefined;
  readonly staged: PlanView | undefined;
  events: readonly WorldEvent[] = [];
  /** What the player's fox still carries. */
  decoysLeft: number | undefined;
  /** Counted from the moment that the hounds of the first chase are let go. */
  steps: number;
  /** Whether the trails that a first chase opens on are still being laid, before its time starts. */
  isStaging: boolean;
  /** How many of the chase's commands have been carried out. */
  private done = 0;
  /** Of the animals' present stride. */
  private stepsLeft = 0;

  /**
   * The caller steps through the staging, which on a crowded level takes too long to do at once. A world that
   * `takesCommands` keeps room for all the animals that they could add.
   */
  constructor(ground: Ground, chase: Chase, takesCommands = true) {
    const { scenario, seed, start, commands = [] } = chase;
    this.scenario = scenario;
    this.settings = withChanges(defaultSettings, { ...scenario.settings, ...chase.settings });
    this.rules = rulesOf(scenario);
    this.chase = { scenario, seed, start, settings: this.settings, commands };
    for (const command of commands.filter(({ step }) => step === BEFOREHAND)) {
      if (command.type === 'set') this.settings = withChanges(this.settings, command.changes);
      this.done++;
    }
    this.steps = start?.steps ?? 0;
    this.isStaging = !start;
    this.random = new Random(seed ^ Math.imul(start?.chases ?? 0, 0x9e3779b1));
    const { plan, soloMesh } = scenario;
    this.terrain = new Terrain(plan ? groundFor(plan, ground) : soloMesh ? ground.solo() : ground, this.settings.cells);
    this.field = new ScentField(this.terrain.graph, fieldOptionsOf(this.settings));
    this.movers = new Movers(this.terrain.ground, takesCommands ? MOST_ANIMALS : mostAnimalsIn(this.chase));
    this.sources = new Sources(this);
    this.barriers = new Barriers(this.terrain, this.field);
    this.population = new Population(this, !this.rules.hasChases);
    this.focus = scenario.focus && spotAt(this.terrain, scenario.focus.at).position;
    this.staged = plan && stagePlan(plan, this, this.rules.hasPlayer);
    const den = scenario.den ? spotAt(this.terrain, scenario.den).position : this.staged?.route.at(-1);
    this.decoysLeft = this.rules.hasPlayer ? PLAYER_DECOYS : undefined;
    if (start) takeOver(start.leftovers, this);
    else if (!plan) stage(scenario, this, this.population);
    else {
      const { hounds, prey } = this.population;
      this.settings = { ...this.settings, hounds: hounds.length, prey: prey.length, bystanders: 0, garlic: 0 };
      this.chase = { ...this.chase, settings: this.settings };
    }
    this.change({});
    this.referee = new Referee(this, this.population, scenario, this.rules, start, den, this.staged);
    this.story = new Story(this, this.referee);
    this.rules.start?.(this.referee);
    if (start) this.begin();
  }

  /** A world at the first moment of its chase. */
  static open(ground: Ground, chase: Chase, takesCommands = true): World {
    const world = new World(ground, chase, takesCommands);
    while (world.isStaging) world.step();
    return world;
  }

  /** Seconds since the hounds of the first chase were let go. */
  get time(): number {
    return this.steps * STEP;
  }

  get isOver(): boolean {
    return !this.isStaging && this.referee.isOver;
  }

  /** The chase that takes up where this one stands. */
  get next(): Chase {
    const { scenario, settings, steps } = this;
    const { catches, escapes, outcome, subject } = this.referee;
    const leaves = outcome?.kind === 'found' || !outcome ? this.population.prey[0] : subject;
    const chases = (this.chase.start?.chases ?? 0) + 1;
    const leftovers = leftoversOf(this, leaves);
    return { scenario, seed: this.chase.seed, settings, start: { chases, steps, catches, escapes, leftovers } };
  }

  /** Carries out a command now, in place of any that were still to be replayed. Returns why not, if it cannot. */
  send(command: Command): string | undefined {
    if (changesNothing(command, this)) return undefined;
    const refusal = this.carryOut(command);
    if (refusal || !this.rules.hasChases) return refusal;
    const commands = [...this.chase.commands.slice(0, this.done++), { ...command, step: this.steps }];
    this.chase = { ...this.chase, commands };
    return undefined;
  }

  step(): void {
    if (this.isStaging) return this.stageOn();
    const { referee, story } = this;
    const isTold = this.rules.hasChases && referee.phase !== 'ending';
    this.move();
    if (referee.phase === 'hunt' || (this.staged && referee.phase === 'head start')) this.rules.judge(referee);
    if (isTold && (this.steps % STORY_EVERY === 0 || referee.outcome)) {
      story.followPrey(this.time);
      if (referee.phase !== 'head start') story.followPack();
    }
    this.replayCommands();
  }

  /** Runs for at least `seconds`, or until `done`. */
  run(seconds: number, done?: () => boolean): void {
    for (let left = stepsIn(seconds); left > 0 && !done?.(); left--) this.step();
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

  private carryOut(command: Command): string | undefined {
    const refusal = apply(command, this);
    this.referee.briefHounds();
    return refusal;
  }

  private replayCommands(): void {
    const { commands } = this.chase;
    while (commands[this.done]?.step <= this.steps) this.carryOut(commands[this.done++]);
  }

  private stride(): void {
    const { all } = this.population;
    for (const animal of all) if (animal.startsEarly || !this.isStaging) animal.think();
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

  /** One step of laying the first trails, or the end of that. */
  private stageOn(): void {
    const { scenario, time } = this;
    const { prey, deer } = this.population;
    const isLaying = prey.some(({ isScripted, pilot }) => isScripted && (pilot.legs.length > 1 || !pilot.staying));
    const hasRandomRoute = scenario.prey?.some((role) => role.randomRoute);
    this.isStaging = time < scenario.headStart || Boolean(hasRandomRoute && isLaying && time < LONGEST_ROUTE);
    // Until they are let go the hounds are no threat.
    for (const animal of prey) animal.company = this.isStaging ? { hounds: [], deer } : this.population;
    if (this.isStaging) {
      this.move();
      if (this.rules.hasChases && this.steps % STORY_EVERY === 0) this.story.followPrey(0);
    } else {
      placeSources(scenario, this, true);
      this.steps = 0;
      this.begin();
    }
  }

  private begin(): void {
    this.referee.briefHounds();
    this.replayCommands();
  }
}

function mostAnimalsIn({ scenario, settings, commands, start }: World['chase']): number {
  const all = [settings, ...commands.flatMap((command) => (command.type === 'set' ? command.changes : []))];
  const most = (key: 'hounds' | 'prey' | 'bystanders'): number => Math.max(...all.map((one) => one[key] ?? 0));
  // Any command may place one, and the player's fox is there even with no prey.
  return (
    (scenario.plan?.hounds.length ?? 0) +
    most('hounds') +
    most('prey') +
    most('bystanders') +
    commands.length +
    (start?.leftovers.length ?? 0) +
    1
  );
}

// prettier-ignore
function viewOf(world: World): WorldView {
  return {
    get time(): number { return world.time; },
    get field(): ScentField { return world.field; },
    get polygons(): WorldView['polygons'] { return world.terrain.polygons; },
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
    get kind(): Rules { return world.rules; },
    get staged(): PlanView | undefined { return world.staged; },
    get settings(): Settings { return world.settings; },
    get focus(): Point | undefined { return world.focus; },
    get decoysLeft(): number | undefined { return world.decoysLeft; },
    get score(): WorldView['score'] { return world.referee; },
    get story(): WorldView['story'] { return world.story; },
  };
}
