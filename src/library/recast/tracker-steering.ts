import type { CrowdAgent } from 'recast-navigation';
import { refuse } from '../scent/check.js';
import type { Portal } from '../scent/reading/field-view.js';
import { leftness, type Point } from '../scent/point.js';
import type { Decision } from '../tracking/decision.js';
import { narrowed } from '../tracking/steering.js';
import { Tracker } from '../tracking/tracker.js';
import { AgentPlace } from './agent-place.js';

/** Seconds between decisions while the agent stays on one polygon. */
const DECIDE_EVERY = 0.25;
/** The cosine of the widest bend that is eased, and the seconds that it is eased over. */
const WIDEST_BEND = -0.3;
const EASING = 0.33;
/** Seconds after a turn back in which nothing is eased. It may have overshot a narrow doorway, and would do so again. */
const SHARP_FOR = 0.8;
/** A course that is held to a portal cannot overshoot, so it can be eased for longer. */
const EASING_IN_DOORWAY = 0.7;
/** Detour's `DT_CROWDAGENT_TARGET_VELOCITY`. */
const BY_VELOCITY = 6;
/** Metres short of a shut door at which it means to stand, and the share of its acceleration that it counts on to brake. */
const BRAKING = { margin: 0.15, share: 0.5 };

/** Steers a crowd agent wherever a tracker decides, at the decision's share of the agent's `maxSpeed`. */
export class TrackerSteering {
  private readonly place: AgentPlace;
  private decision: Decision | undefined = undefined;
  private decidedAt = -Infinity;
  private updatedAt = 0;
  private turnedBackAt = -Infinity;
  /** Where it stood at the last update, if it was running or coasting on the tracker's word. */
  private ranFrom: Point | undefined = undefined;
  private readonly course = { x: 0, z: 0 };
  /** Where a jump in progress ends. */
  private landing: Point | undefined = undefined;
  /** The portal that it must go through, if it has no freedom in that. */
  private doorway: Portal | undefined = undefined;

  constructor(
    private readonly tracker: Tracker,
    private readonly agent: CrowdAgent,
  ) {
    if (!(tracker instanceof Tracker)) refuse('tracker', tracker, 'a Tracker');
    this.place = new AgentPlace(agent);
  }

  /**
   * Call after each `crowd.update`. Returns the decision in force: a new object whenever it decided anew. When the tracker
   * stays, the agent is stopped once and is then the game's to move.
   */
  update(): Decision | undefined {
    const {
      walker,
      field: { time },
    } = this.tracker;
    this.tracker.followGround();
    const position = this.keepBehindDoors(this.place.read());
    if (!position) {
      walker.takeOff(0);
      if (this.place.isStranded) this.decideOffMesh();
      return this.decision;
    }
    if (this.tracker.wasReset) this.dropDecision();
    for (const ref of walker.moveTo(position)) this.decide(ref, position);
    const { ref } = walker;
    if (ref === undefined) return this.decideOffMesh();
    const safeSpeed = this.safeSpeed(ref, position);
    const meetsDoor = safeSpeed < this.agent.maxSpeed && this.decision?.cue === 'footprint';
    if (time - this.decidedAt >= DECIDE_EVERY || meetsDoor) this.decide(ref, position);
    const { point, pace = 0 } = this.decision ?? {};
    if (point && !this.landing) this.run(ref, position, point, pace, time - this.updatedAt);
    this.updatedAt = time;
    this.ranFrom = this.agent.raw.targetState === BY_VELOCITY && this.decision ? position : undefined;
    return this.decision;
  }

  /** A door may shut too late for any brake. The agent then stops dead, as it would against a real one. */
  private keepBehindDoors(position: Point | undefined): Point | undefined {
    const { ranFrom, agent } = this;
    const { walker, field } = this.tracker;
    this.ranFrom = undefined;
    const here = field.view.polygonOf(walker.ref);
    // Any other order, or a teleport, is the game's own.
    if (!position || !ranFrom || here < 0 || agent.raw.targetState !== BY_VELOCITY) return position;
    if (field.view.metresToDoor(here, ranFrom, position) === Infinity) return position;
    agent.teleport(ranFrom);
    agent.requestMoveVelocity({ x: 0, y: 0, z: 0 });
    this.decidedAt = -Infinity;
    return ranFrom;
  }

  /** The most at which it could still stop short of a shut door on its course. */
  private safeSpeed(ref: number, position: Point): number {
    const { agent, course } = this;
    const { view } = this.tracker.field;
    if (!view.hasShutDoors) return Infinity;
    const braking = BRAKING.share * agent.maxAcceleration;
    const reach = Math.min(10, agent.maxSpeed ** 2 / (2 * braking)) + BRAKING.margin;
    const ahead = { x: position.x + course.x * reach, y: position.y, z: position.z + course.z * reach };
    const metres = view.metresToDoor(view.polygonOf(ref), position, ahead);
    return metres === Infinity ? Infinity : Math.sqrt(2 * braking * Math.max(0, metres - BRAKING.margin));
  }

  private decideOffMesh(): Decision {
    if (this.decision?.point) this.agent.requestMoveVelocity({ x: 0, y: 0, z: 0 });
    if (this.decision?.reason !== 'off the mesh') this.decision = this.tracker.next(undefined);
    [this.decidedAt, this.landing] = [-Infinity, undefined];
    return this.decision;
  }

  /** If the game has sent the agent somewhere since the reset, that order stands. */
  private dropDecision(): void {
    this.decidedAt = -Infinity;
    if (this.agent.raw.targetState !== BY_VELOCITY) this.decision = undefined;
  }

  /** Also on each polygon entered, even a sliver that one tick crosses, since the goal may be that sliver. */
  private decide(ref: number, position: Point): void {
    const decision = this.tracker.next(ref, position);
    if (this.decision?.point && !decision.point) this.agent.requestMoveVelocity({ x: 0, y: 0, z: 0 });
    // Detour remembers a shut door as a wall until the agent has moved, which that wall keeps it from doing.
    if (this.decision?.cue === 'door') this.agent.raw.boundary.reset();
    this.decision = decision;
    this.decidedAt = this.tracker.field.time;
    this.planStep(ref, decision);
  }

  /** By velocity, which neither queues for a path nor brakes before each point. */
  private run(ref: number, position: Point, point: Point, pace: number, seconds: number): void {
    const { course } = this;
    const [x, z] = [point.x - position.x, point.z - position.z];
    const gap = Math.max(1e-3, Math.sqrt(x * x + z * z));
    // Bends are eased, so that a staircase of polygons is run as a slope; a turn back is made at once.
    const { time } = this.tracker.field;
    if (course.x * x + course.z * z <= WIDEST_BEND * gap) this.turnedBackAt = time;
    const isEased = time - this.turnedBackAt > (this.doorway ? 0 : SHARP_FOR);
    const share = isEased ? 1 - Math.exp(-seconds / (this.doorway ? EASING_IN_DOORWAY : EASING)) : 1;
    course.x += (x / gap - course.x) * share;
    course.z += (z / gap - course.z) * share;
    if (this.doorway) keepWithin(this.doorway, position, course);
    const length = Math.max(1e-3, Math.sqrt(course.x ** 2 + course.z ** 2));
    course.x /= length;
    course.z /= length;
    const speed = Math.min(this.agent.maxSpeed * pace, this.safeSpeed(ref, position));
    this.agent.requestMoveVelocity({ x: course.x * speed, y: 0, z: course.z * speed });
  }

  private planStep(ref: number, { target, point }: Decision): void {
    const { view } = this.tracker.field;
    const here = view.polygonOf(ref);
    const link = view.linksOf(here).find((exit) => view.refOf(view.targetOf(exit)) === target);
    const isJump = link !== undefined && view.jumpOf(link) !== undefined;
    // Detour takes an off-mesh connection only on a path, so a jump is asked for by its destination.
    if (isJump && point && point !== this.landing) this.agent.requestMoveTarget(point);
    this.landing = isJump ? point : undefined;
    // A hound may cut a corner, but the plain rule loses its way on any polygon other than its target.
    const mustEnter = link !== undefined && !isJump && this.tracker.options.strategy === 'gradient';
    this.doorway = mustEnter ? narrowed(view.portalOf(here, link)) : undefined;
  }
}

/** Turns a course by the least that takes it through a portal. */
function keepWithin({ left, right }: Portal, from: Point, course: { x: number; z: number }): void {
  const ahead = { x: from.x + course.x, y: from.y, z: from.z + course.z };
  const [pastLeft, pastRight] = [leftness(from, left, ahead) > 0, leftness(from, right, ahead) < 0];
  if (!pastLeft && !pastRight) return;
  const side = pastLeft ? left : right;
  course.x = side.x - from.x;
  course.z = side.z - from.z;
}
