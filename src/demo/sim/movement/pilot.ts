import type { Point } from 'navscent';
import type { CrowdAgent } from 'recast-navigation';
import { STRIDE } from '../basics/clock.js';
import { ahead, bearing, distance } from '../basics/space.js';
import type { Spot, Terrain } from '../ground/terrain.js';
import type { Activity } from '../view.js';
import { Footing, MANNERS, PERSONAL_SPACE, REROUTE, SHORTCUT, TAKE_SHORTCUTS } from './movers.js';
import { StallTimer } from './stall-timer.js';

export interface Leg {
  readonly to: Point;
  /** Keep to the water. */
  readonly wading?: boolean;
  /** Take the shortest way, wet or dry. */
  readonly direct?: boolean;
  /** Go in great leaps, which leave no trail. */
  readonly leaping?: boolean;
  /** Seconds to stay on arriving, and doing what. */
  readonly stay?: number;
  readonly staying?: Activity;
}

/** Metres from its end at which a leg is done; more when passing through, so that the animal does not brake. */
const ARRIVED = 0.5;
const PASSED = 1.2;
/**
 * Metres beside its goal that it aims for. An agent that walks exactly along the edge between polygons is taken to be
 * now on one side and now on the other, and turns back for each corner that it has passed.
 */
const KEEPS_TO_ONE_SIDE = 0.1;
/** Of its speed: how hard it shies from others. A fixed push would hold a slow animal off for good. */
const SHYNESS = 0.26;
/** Seconds without headway after which it barges on for a metre, and after which it drops the leg. */
const BARGES_AFTER = 1.5;
const DROPS_AFTER = 3;
/** Detour's `DT_CROWDAGENT_TARGET_VALID` and `DT_CROWDAGENT_TARGET_WAITING_FOR_QUEUE`. */
const HAS_PATH = 2;
const QUEUE_IS_FULL = 4;
/** Polygons in a stage: few enough that Detour finds the way at once, without its queue. */
const STAGE = 6;
/** The next stage begins this many metres, plus this many seconds' run, before the end of the last; so nobody brakes. */
const LEAD = { metres: 1, seconds: 0.3 };

/**
 * Moves one crowd agent, straight on or through a list of legs, and gets it past whatever holds it up: it walks in
 * stages when Detour's path queue is full, barges through a jam, and drops a leg that proves impossible.
 */
export class Pilot {
  /** Whether it means to be moving; one that does and goes nowhere is stuck. */
  wantsToMove = false;
  /** Whether the latest leg was dropped short of its end. */
  wasThwarted = false;
  legs: readonly Leg[] = [];
  /** `way` is where its own path enters each polygon, and `aim` the end of the present stage. */
  private route: { goal: Spot; way?: Spot[]; aim: number } | undefined = undefined;
  private stayLeft: number | undefined = undefined;
  /** As last set: asking Detour on every stride is slow. */
  private speed: number | undefined = undefined;
  private flags = MANNERS;
  private bargedFrom: Point | undefined = undefined;
  private readonly stall = { overall: new StallTimer(), onLeg: new StallTimer() };

  constructor(
    private readonly agent: CrowdAgent,
    private readonly body: { readonly position: Point; readonly spot: Spot | undefined },
    private readonly terrain: Terrain,
  ) {}

  get isDone(): boolean {
    return this.legs.length === 0;
  }

  /** What it does while it stays at the end of a leg; `undefined` on the way. */
  get staying(): Activity | undefined {
    return this.stayLeft === undefined ? undefined : (this.legs[0].staying ?? 'resting');
  }

  setSpeed(speed: number): void {
    if (speed === this.speed) return;
    this.agent.maxSpeed = this.speed = speed;
    this.agent.separationWeight = speed * SHYNESS;
  }

  /** Runs straight, sliding along whatever is in the way. */
  run(heading: number, speed: number): void {
    this.agent.requestMoveVelocity({ x: Math.sin(heading) * speed, y: 0, z: Math.cos(heading) * speed });
    this.wantsToMove = speed > 0;
  }

  stop(): void {
    this.run(0, 0);
  }

  plan(legs: readonly Leg[]): void {
    this.legs = legs;
    this.route = this.stayLeft = undefined;
  }

  /** Asks for the path again, after the ground has changed. */
  replan(): void {
    this.route = undefined;
  }

  /** Walks the legs for one stride. */
  walk(speed: number): void {
    if (this.isDone) return;
    const leg = this.legs[0];
    if (this.stayLeft !== undefined) {
      if ((this.stayLeft -= STRIDE.seconds) <= 0) this.plan(this.legs.slice(1));
      return;
    }
    this.setSpeed(speed);
    this.wantsToMove = speed > 0;
    if (!this.route) this.setOff(leg);
    this.walkInStages();
    const { route, body } = this;
    this.wasThwarted = !route || this.stall.onLeg.heldFor(body.position, Math.min(1, speed)) > DROPS_AFTER;
    if (route && !this.wasThwarted && distance(route.goal.position, body.position) > (leg.stay ? ARRIVED : PASSED))
      return;
    if (!leg.stay) return this.plan(this.legs.slice(1));
    this.stayLeft = leg.stay;
    this.stop();
  }

  /** Call after the crowd has moved. A look for a shortcut is a long ray, so the animal says when it `looksAhead`. */
  adjust(looksAhead: boolean): void {
    this.bargeIfHeld();
    // A slow walker that anticipates a turn can sway about the corner for good.
    const flags = (this.bargedFrom ? REROUTE : MANNERS) | (looksAhead && this.route ? TAKE_SHORTCUTS : 0);
    if (flags !== this.flags) this.agent.updateFlags = this.flags = flags;
  }

  /** One that barges notices nobody, while the others still make way for it. */
  private bargeIfHeld(): void {
    const { agent, wantsToMove, bargedFrom } = this;
    const { position } = this.body;
    const held = this.stall.overall.heldFor(position, wantsToMove ? Math.min(1, this.speed ?? 1) : 0);
    const barges = bargedFrom ? wantsToMove && distance(bargedFrom, position) < 1 : held > BARGES_AFTER;
    if (barges === (bargedFrom !== undefined)) return;
    this.bargedFrom = barges ? position : undefined;
    agent.collisionQueryRange = barges ? 0 : agent.radius * PERSONAL_SPACE;
  }

  private setOff({ to: exactly, wading, direct }: Leg): void {
    const { agent, terrain } = this;
    const to = ahead(exactly, bearing(this.body.position, exactly) + Math.PI / 2, KEEPS_TO_ONE_SIDE);
    // Most goals are on the ground, and a wide search is slow.
    const [from, goal] = [this.body.spot, terrain.snap(to, 0.5) ?? terrain.snap(to, 6)];
    this.stall.onLeg.restart();
    // Detour would search the whole mesh for a goal beyond a shut gate, and hold up every other path meanwhile.
    if (!from || !goal || terrain.regionOf(from.ref) !== terrain.regionOf(goal.ref)) return;
    agent.queryFilterType = Footing[wading ? 'wading' : direct ? 'direct' : 'dry'];
    // Shortcuts ignore costs, so a wader would cut across the bank and leave scent there.
    agent.pathOptimizationRange = wading ? 0 : SHORTCUT;
    this.route = { goal, aim: 0 };
    this.request(goal);
  }

  /** Detour's queue finds only a few dozen long paths a second, and whoever waits for one stands still. */
  private walkInStages(): void {
    const { agent, route } = this;
    const { spot } = this.body;
    if (!route || !spot) return;
    const { targetState } = agent.raw;
    const { way, aim } = route;
    // Before the last straight, the end of a stage may be near and yet behind a wall.
    const isOnLastStraight = way && aim < way.length - 1 && targetState === HAS_PATH && agent.raw.ncorners <= 1;
    const isDue =
      isOnLastStraight && distance(way[aim].position, spot.position) < LEAD.metres + LEAD.seconds * agent.maxSpeed;
    if (targetState !== QUEUE_IS_FULL && !isDue) return;
    route.way ??= this.terrain.crossings(spot, route.goal, agent.crowd.getFilter(agent.queryFilterType));
    route.aim = Math.max(0, Math.min(way && !isDue ? aim - 1 : aim + STAGE, route.way.length - 1));
    this.request(route.way[route.aim]);
  }

  private request(spot: Spot): void {
    const { x, y, z } = spot.position;
    this.agent.crowd.raw.requestMoveTarget(this.agent.agentIndex, this.terrain.polygonUnder(spot), [x, y, z]);
  }
}
