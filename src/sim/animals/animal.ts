import type { Point } from 'navscent';
import { ScentTrail } from 'navscent/recast';
import type { CrowdAgent } from 'recast-navigation';
import { STEP, type Habitat } from '../habitat.js';
import { Headway } from '../movement/headway.js';
import { setBarging, setFooting } from '../movement/movers.js';
import { Route } from '../movement/route.js';
import { gap, wrapped } from '../space.js';
import type { Spot } from '../ground/terrain.js';
import type { Activity, AnimalView, Species } from '../view.js';

/** Per second: how quickly the body swings round to the way that it moves. */
const TURN_RATE = 11;
/** m/s; anything slower is being jostled, not walking. */
const SLOWEST_WALK = 0.35;
/** Of its speed: how hard it shies from others. A fixed push would hold a slow animal off for good. */
const SHYNESS = 0.26;
/** After this many seconds without headway it barges on for this many metres; else a jam in a passage never clears. */
const BARGING = { after: 1.5, metres: 1 };
/** Steps between looks round. Animals take turns, so the cost is even. */
export const LOOK_EVERY = 6;

/** A body in the crowd that leaves a trail. Subclasses are its mind. */
export abstract class Animal implements AnimalView {
  position: Point;
  previousPosition: Point;
  heading: number;
  previousHeading: number;
  speed = 0;
  walked = 0;
  activity: Activity = 'resting';
  readonly steered: boolean = false;
  /** Whether it means to be moving; one that does and goes nowhere is stuck. */
  wantsToMove = false;
  protected readonly agent: CrowdAgent;
  protected readonly trail: ScentTrail;
  private readonly headway = new Headway();
  private bargedFrom: Point | undefined;
  private steps = 0;

  constructor(
    protected readonly habitat: Habitat,
    readonly id: number,
    readonly species: Species,
    /** Tells it from others of its species. */
    protected readonly serial: number,
    start: Point,
  ) {
    this.agent = habitat.movers.add(start);
    this.position = this.previousPosition = this.agent.position();
    this.heading = this.previousHeading = habitat.random.between(-Math.PI, Math.PI);
    this.trail = new ScentTrail(habitat.field, this.agent, species, 0);
    this.trail.update();
  }

  get scent(): string {
    return this.trail.scent;
  }

  /** `undefined` only if it has left the mesh. */
  get spot(): Spot | undefined {
    const { ref } = this.trail;
    return ref === undefined ? undefined : { ref, position: this.position };
  }

  /** Decides how to move in the coming step. */
  abstract think(): void;

  protected abstract strength(): number;

  /** Call when it is made, and when the settings change. */
  applySettings(): void {
    const shared = this.habitat.settings.identity === 'type' || this.species === 'hound';
    this.trail.scent = shared ? this.species : `${this.species} ${this.serial}`;
  }

  /** Call after the crowd has moved it. */
  land(): void {
    this.steps++;
    this.previousPosition = this.position;
    this.previousHeading = this.heading;
    this.position = this.agent.position();
    const [x, z] = [this.position.x - this.previousPosition.x, this.position.z - this.previousPosition.z];
    const stride = Math.sqrt(x * x + z * z);
    this.walked += stride;
    this.speed = stride / STEP;
    if (this.speed > SLOWEST_WALK) {
      this.heading += wrapped(Math.atan2(x, z) - this.heading) * TURN_RATE * STEP;
    }
    this.trail.strength = this.strength();
    this.trail.update();
    this.bargeIfHeld();
  }

  private bargeIfHeld(): void {
    const { agent, position, wantsToMove, bargedFrom } = this;
    const isHeld = this.headway.heldFor(position, wantsToMove ? agent.maxSpeed : 0) > BARGING.after;
    const barges = bargedFrom ? wantsToMove && gap(bargedFrom, position) < BARGING.metres : isHeld;
    if (barges === (bargedFrom !== undefined)) return;
    this.bargedFrom = barges ? position : undefined;
    setBarging(agent, barges);
  }

  /** Steps on to open ground if a gate was shut or a crate dropped where it stood, and hops out of a tiny pen. */
  regainFooting(): void {
    const { terrain } = this.habitat;
    const spot = terrain.snap(this.position, 4);
    const { position } = spot && terrain.hasRoom(spot.ref) ? spot : terrain.nearestRoomy(this.position);
    if (gap(position, this.position) > 0.1) {
      this.agent.teleport(position);
      this.position = this.previousPosition = position;
    }
    this.trail.update();
  }

  leave(): void {
    this.habitat.movers.remove(this.agent);
  }

  /** Sets off on a path there, which must then be followed on every step. */
  walkTo(goal: Spot, wading = false): Route {
    setFooting(this.agent, wading);
    return new Route(this.agent, this.habitat.terrain, goal);
  }

  /** Runs straight, sliding along whatever is in the way. */
  run(heading: number, speed: number): void {
    this.agent.requestMoveVelocity({ x: Math.sin(heading) * speed, y: 0, z: Math.cos(heading) * speed });
    this.wantsToMove = speed > 0;
  }

  setSpeed(speed: number): void {
    this.agent.maxSpeed = speed;
    this.agent.separationWeight = speed * SHYNESS;
  }

  stop(): void {
    this.run(0, 0);
  }

  protected isTimeToLook(): boolean {
    return (this.steps + this.id) % LOOK_EVERY === 0;
  }
}
