import type { Point } from 'navscent';
import { ScentTrail } from 'navscent/recast';
import type { CrowdAgent } from 'recast-navigation';
import { STEP, type Habitat } from '../habitat.js';
import { Pilot } from '../movement/pilot.js';
import { ahead, bearing, gap, wrapped } from '../space.js';
import type { Spot } from '../ground/terrain.js';
import type { Activity, AnimalView, Species } from '../view.js';

/** Per second: how quickly the body swings round to the way that it moves. */
const TURN_RATE = 11;
/** m/s; anything slower is being jostled, not walking. */
const SLOWEST_WALK = 0.35;
/** Metres from the level's home beyond which an animal at ease turns back, so that trails keep crossing. */
const HOME_RANGE = 28;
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
  /** Whether it is already about while a first chase is staged. */
  readonly startsEarly: boolean = true;
  readonly pilot: Pilot;
  protected readonly agent: CrowdAgent;
  protected readonly trail: ScentTrail;
  protected range: { home: Point; radius: number };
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
    this.pilot = new Pilot(this.agent, this, habitat.terrain);
    this.range = { home: habitat.terrain.ground.home, radius: HOME_RANGE };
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

  /** Of the scent that it leaves just now. */
  abstract strength(): number;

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
    this.pilot.bargeIfHeld();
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
    this.pilot.replan();
  }

  leave(): void {
    this.habitat.movers.remove(this.agent);
  }

  /** Somewhere about `metres` away, more or less the way that it faces. */
  protected somewhereAhead(metres: number): Point {
    const { terrain, random } = this.habitat;
    const { spot } = this;
    const { home, radius } = this.range;
    const way = gap(this.position, home) > radius ? bearing(this.position, home) : this.heading;
    const wish = ahead(this.position, way + random.between(-1.3, 1.3), metres);
    const tooNear = (centre: Point): number => Math.max(0, metres / 2 - gap(centre, this.position));
    const refs = spot && terrain.regionOf(spot.ref);
    return terrain.choose(random, (centre) => gap(centre, wish) + 3 * tooNear(centre), refs).position;
  }

  protected isDue(everySteps = LOOK_EVERY): boolean {
    return (this.steps + this.id) % everySteps === 0;
  }
}
