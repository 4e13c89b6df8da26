import { Trail, type Point } from 'navscent';
import { Detour, type CrowdAgent } from 'recast-navigation';
import { STEP, STRIDE } from '../basics/clock.js';
import { ahead, bearing, between, distance, wrapped } from '../basics/space.js';
import { Spot } from '../ground/terrain.js';
import { Pilot } from '../movement/pilot.js';
import type { Activity, AnimalView, Species } from '../view.js';
import type { Surroundings } from './surroundings.js';

/** Per second: how quickly the body swings round to the way that it moves. */
const TURN_RATE = 9;
/** m/s; anything slower is being jostled, not walking. */
const SLOWEST_WALK = 0.35;
/** Metres from its home beyond which an animal at ease turns back, so that trails keep crossing. */
const HOME_RANGE = 28;
/** Steps between looks round. Animals take turns, so the cost is even. */
export const LOOK_EVERY = 6;

/** A body in the crowd that leaves a trail. Subclasses are its mind. */
export abstract class Animal implements AnimalView {
  position: Point;
  previousPosition: Point;
  /** Where its stride ends; `undefined` only if it has left the mesh. */
  spot: Spot | undefined = undefined;
  heading: number;
  previousHeading: number;
  speed = 0;
  walked = 0;
  activity: Activity = 'resting';
  readonly steered: boolean = false;
  /** Where it came into the chase. For a pack that gathers first, that is where it is let go. */
  startedAt: Point;
  readonly pilot: Pilot;
  protected readonly agent: CrowdAgent;
  protected readonly trail: Trail;
  protected range: { home: Point; radius: number };
  /** Where the present stride ends, and which way it goes. */
  private destination: Point;
  private bearing = 0;
  private strides = 0;

  constructor(
    protected readonly surroundings: Surroundings,
    readonly id: number,
    readonly species: Species,
    /** Tells it from others of its species. */
    protected readonly serial: number,
    start: Point,
  ) {
    this.agent = surroundings.movers.add(start);
    this.startedAt = this.position = this.previousPosition = this.destination = this.agent.position();
    this.heading = this.previousHeading = surroundings.random.between(-Math.PI, Math.PI);
    this.trail = new Trail(surroundings.field, species, 0);
    this.tread();
    this.pilot = new Pilot(this.agent, this, surroundings.terrain);
    this.range = { home: surroundings.terrain.ground.home, radius: HOME_RANGE };
  }

  get scent(): string {
    return this.trail.scent;
  }

  get wantsToMove(): boolean {
    return this.pilot.wantsToMove;
  }

  get isOnMesh(): boolean {
    return this.spot !== undefined;
  }

  face(heading = this.heading): void {
    this.heading = this.previousHeading = heading;
  }

  /** Decides how to move in the coming stride. */
  abstract think(): void;

  /** Of the scent that it leaves just now. */
  abstract strength(): number;

  /** Call when it is made, and when the settings change. */
  applySettings(): void {
    const shared = this.surroundings.settings.identity === 'type' || this.species === 'hound';
    this.trail.scent = shared ? this.species : `${this.species} ${this.serial}`;
  }

  /** Call after the crowd has moved it on by a stride. */
  stride(): void {
    const { position } = this;
    const to = (this.destination = this.agent.position());
    this.strides++;
    this.speed = Math.sqrt((to.x - position.x) ** 2 + (to.z - position.z) ** 2) / STRIDE.seconds;
    this.bearing = bearing(position, to);
    this.trail.strength = this.strength();
    this.tread();
    this.pilot.adjust(this.isDue());
  }

  /** Takes the next of the steps that are left of its stride. */
  glide(stepsLeft: number): void {
    const { position, destination, heading, speed } = this;
    this.previousPosition = position;
    this.previousHeading = heading;
    this.position = stepsLeft === 1 ? destination : between(position, destination, 1 / stepsLeft);
    this.walked += speed * STEP;
    if (speed > SLOWEST_WALK) this.heading += wrapped(this.bearing - heading) * TURN_RATE * STEP;
  }

  /** Steps on to open ground if a gate was shut or a crate dropped where it stood, and hops out of a tiny pen. */
  regainFooting(): void {
    const { terrain } = this.surroundings;
    const spot = terrain.snap(this.destination, 4);
    const { position } = spot && terrain.hasRoom(spot.ref) ? spot : terrain.nearestRoomy(this.destination);
    if (distance(position, this.destination) > 0.1) {
      this.agent.teleport(position);
      this.position = this.previousPosition = this.destination = position;
    }
    this.tread();
    this.pilot.replan();
  }

  leave(): void {
    this.surroundings.movers.remove(this.agent);
  }

  /** Somewhere about `metres` away, more or less the way that it faces. */
  protected somewhereAhead(metres: number): Point {
    const { terrain, random } = this.surroundings;
    const { spot } = this;
    const { home, radius } = this.range;
    const way = distance(this.position, home) > radius ? bearing(this.position, home) : this.heading;
    const wish = ahead(this.position, way + random.between(-1.3, 1.3), metres);
    const tooNear = (centre: Point): number => Math.max(0, metres / 2 - distance(centre, this.position));
    const refs = spot && terrain.regionOf(spot.ref);
    return terrain.choose(random, (centre) => distance(centre, wish) + 3 * tooNear(centre), refs).position;
  }

  /** The steps must make whole strides. */
  protected isDue(everySteps = LOOK_EVERY): boolean {
    return (this.strides + this.id) % (everySteps / STRIDE.steps) === 0;
  }

  /** Scents the way to its destination, and notes that spot. */
  private tread(): void {
    const { trail, destination } = this;
    trail.moveTo(destination);
    const { terrain } = this.surroundings;
    // Pressed against a shut gateway, it stands on the line between that and its own side.
    const ref = trail.ref === undefined || terrain.isOpen(trail.ref) ? trail.ref : terrain.snap(destination)?.ref;
    this.spot =
      ref === undefined || this.agent.state() !== Detour.DT_CROWDAGENT_STATE_WALKING
        ? undefined
        : new Spot(ref, destination);
  }
}
