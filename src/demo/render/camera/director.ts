import type { Point } from 'navscent';
import { sizeOf, type Bounds } from '../../level/bounds.js';
import { clamp } from '../../level/noise.js';
import { ahead, bearing, between, distance, wrapped } from '../../sim/basics/space.js';
import type { AnimalView, WorldView } from '../../sim/view.js';
import { blendedPosition } from '../figures/place-animals.js';
import { easing } from '../frame.js';
import type { LevelPicker } from '../level-picker.js';
import type { ViewOptions } from '../stage-api.js';
import { bringIntoView, framing, lowestPitch } from './framing.js';
import { leadHound } from './lead-hound.js';
import { Lens, type Orbit, type Screen } from './lens.js';
import { mapShot, shotOf, type Shot } from './shots.js';

/** Per second. Each part of the orbit is eased twice over, so that no move starts or stops with a jolt. */
const RATES: Orbit = { x: 3, y: 3, z: 3, yaw: 1.5, pitch: 2, distance: 2.4 };
/** Times those, on the way to the map and back. */
const HURRY = 3;
/** Radians a second at most, and radians off the heading so that hounds show their sides on a wide screen. */
const TURN = { fastest: 0.6, aside: 0.3 };
/** How far out things may get, as a share of the way from the middle of the clear part of the screen to its edge. */
const LEASH = { held: 0.75, star: 0.86, map: 0.99 };
/** Radians. To see over a wall the camera rises in steps, `haste` times as fast as usual; it comes down again at so many a second. */
const CLEARANCE = { step: 0.08, steepest: 1.25, haste: 3, sinks: 0.15 };
/** Seconds for which the ground keeps still under a pointer that has stopped. */
const HOLDS_FOR = 2.5;
/** Metres that the star may jump before the camera cuts, and does not fly. */
const CUT = 25;
const KEYS = Object.keys(RATES) as (keyof Orbit)[];

/** Moves the camera: calmly towards the shot that the hunt calls for, and at once by the viewer's gestures. */
export class Director {
  readonly orbit: Orbit = { x: 0, y: 0, z: 0, yaw: 0, pitch: 1, distance: 30 };
  /** The animal that the camera keeps to: the player's, the selected hound or the one that leads. */
  star: AnimalView | undefined;

  /** Half way from the goal to the orbit. */
  private readonly eased = { ...this.orbit };
  /** Where the star was, and its velocity over the last second or so. */
  private last: Point | undefined;
  private velocity = { x: 0, y: 0, z: 0 };
  /** What the viewer has taken over. */
  private own: { angles?: Pick<Orbit, 'yaw' | 'pitch'>; target?: Point; zoom: number } = { zoom: 1 };
  private pointer: { x: number; y: number; seconds: number } | undefined;
  private isMap = false;
  private isFollowing = false;
  /** The yaw that the pack's camera keeps while its shot has no heading, and the least pitch that clears the walls. */
  private yaw = 0;
  private clearPitch = 0;
  private hurries = 0;
  private cuts = true;

  constructor(
    private readonly land: Bounds,
    private readonly level: Pick<LevelPicker, 'hides'>,
    private readonly unit: number,
    /** Radians by which it keeps above the lowest angle that the sky allows. */
    private readonly steeper = 0,
  ) {}

  /** After a turn or a pan the view is the viewer's, until `recentre`. */
  get isMoved(): boolean {
    return this.own.angles !== undefined || this.own.target !== undefined;
  }

  /** Whether a pointer keeps the ground still. */
  get isHeld(): boolean {
    return this.pointer !== undefined && !this.isMap && !this.cuts && this.hurries <= 0;
  }

  /** Whether the ground is sliding past. */
  get isRunning(): boolean {
    return this.isFollowing && !this.pointer;
  }

  /** Starts afresh, with a cut. */
  open(): void {
    this.recentre();
    this.cuts = true;
  }

  recentre(): void {
    this.own = { zoom: 1 };
    this.hurries = 1;
  }

  update(world: WorldView, view: ViewOptions, screen: Screen, blend: number, seconds: number): void {
    const isMap = view.camera === 'top' || view.map !== undefined;
    if (isMap !== this.isMap) this.recentre();
    this.isMap = isMap;
    const at = this.followStar(world, view, blend, seconds);
    const course =
      Math.hypot(this.velocity.x, this.velocity.z) > 1.5 ? Math.atan2(this.velocity.x, this.velocity.z) : undefined;
    const star = isMap ? undefined : this.star;
    const shot = star ? shotOf(world, view, star, course, this.unit) : mapShot(this.land, view.framed);
    if (this.pointer && (this.pointer.seconds -= seconds) < 0) this.pointer = undefined;
    if (this.cuts && this.star) this.yaw = (shot.heading ?? openingHeading(world, this.star)) + Math.PI;

    const kept = star && !this.own.target ? at : undefined;
    const isSettled = view.reducedMotion && kept && new Lens(this.orbit, screen).outwards(kept) < LEASH.held;
    const isHeld = kept && (this.isHeld || (isSettled && !this.cuts && this.hurries <= 0));
    if (seconds > 0 || !kept) this.isFollowing = kept !== undefined && !isHeld;
    if (isHeld) return this.hold(kept, screen);

    const jumps = this.cuts || view.reducedMotion;
    const goal = this.goalFor(shot, kept, view, screen, jumps ? Infinity : seconds);
    this.glide(goal, jumps ? Infinity : seconds * (this.hurries > 0 || !star ? HURRY : 1));
    this.hurries = jumps ? 0 : this.hurries - seconds;
    this.cuts = false;
    if (kept && this.hurries <= 0)
      bringIntoView(this.orbit, kept, screen, LEASH.star, () => between(this.orbit, kept, 0.01));
  }

  /** Keeps the ground still under a place on the screen for a moment. */
  point(at: { x: number; y: number } | undefined): void {
    this.pointer = at && { ...at, seconds: HOLDS_FOR };
  }

  /** A drag of so many CSS pixels turns the view, or slides the map. */
  drag(dx: number, dy: number, lens: Lens): void {
    if (this.isMap) return this.pan(dx, dy, lens);
    const { yaw, pitch } = this.orbit;
    this.own.angles = { yaw: yaw - dx * 0.006, pitch: clamp(pitch + dy * 0.005, 0.15, 1.5) };
    this.place(this.own.angles);
  }

  pan(dx: number, dy: number, lens: Lens): void {
    const { yaw, pitch } = this.orbit;
    const pixel = lens.distance / lens.focalLength;
    const aside = ahead(this.orbit, yaw + Math.PI / 2, -dx * pixel);
    const { x, y, z } = ahead(aside, yaw, (-dy * pixel) / Math.max(0.4, Math.sin(pitch)));
    const { min, max } = this.land;
    this.own.target = { x: clamp(x, min[0], max[0]), y, z: clamp(z, min[2], max[2]) };
    this.own.angles ??= { yaw, pitch };
    this.place(this.own.target);
  }

  /** Above 1 moves away. */
  zoom(factor: number): void {
    const now = this.orbit.distance;
    const next = clamp(now * factor, 4 * this.unit, Math.max(now, 4 * Math.max(...sizeOf(this.land))));
    this.own.zoom *= next / now;
    this.place({ distance: next });
  }

  private place(parts: Partial<Orbit>): void {
    for (const orbit of [this.orbit, this.eased]) Object.assign(orbit, parts);
  }

  private followStar(world: WorldView, view: ViewOptions, blend: number, seconds: number): Point | undefined {
    const drawn = world.hounds.filter(({ position }) => position.y <= view.cutHeight);
    const before = this.star?.id;
    this.star =
      world.animals.find(({ id }) => id === view.selected) ??
      world.animals.find(({ steered }) => steered) ??
      leadHound(drawn.length > 0 ? { ...world, hounds: drawn } : world, before);
    const at = this.star && blendedPosition(this.star, blend);
    if (at && this.last && !this.isMap && distance(at, this.last) > CUT * this.unit) this.cuts = true;
    if (this.cuts) this.velocity = { x: 0, y: 0, z: 0 };
    else if (at && this.last && seconds > 0 && this.star?.id === before) {
      const now = { x: (at.x - this.last.x) / seconds, y: 0, z: (at.z - this.last.z) / seconds };
      // A seek moves it faster than it can run.
      if (Math.hypot(now.x, now.z) < 20) this.velocity = between(this.velocity, now, easing(1.2, seconds));
    }
    return (this.last = at);
  }

  /** The ground under the pointer stays there: to keep the star in view the camera only backs away from that spot. */
  private hold(star: Point, screen: Screen): void {
    const { orbit, pointer } = this;
    if (pointer)
      bringIntoView(orbit, star, screen, LEASH.star, (lens) => {
        const [x, y, z] = lens.ray(pointer.x, pointer.y).direction.map((part) => 0.05 * this.unit * part);
        return { x: orbit.x - x, y: orbit.y - y, z: orbit.z - z };
      });
    this.place(orbit);
  }

  private goalFor(shot: Shot, star: Point | undefined, view: ViewOptions, screen: Screen, seconds: number): Orbit {
    const { own, orbit, unit } = this;
    if (shot.heading !== undefined && star) {
      const aside = screen.width > screen.height ? TURN.aside : 0;
      const most = TURN.fastest * seconds;
      this.yaw += clamp(wrapped(shot.heading + Math.PI + aside - this.yaw), -most, most);
    }
    const isFromAbove = this.isMap || !this.star;
    const pitch = Math.max(shot.pitch, this.steeper + lowestPitch(new Lens(orbit, screen)));
    const angles = own.angles ?? { yaw: isFromAbove ? 0 : this.yaw, pitch };
    if (!star) {
      const goal = framing(shot, angles, screen, unit, isFromAbove ? LEASH.map : LEASH.held);
      return { ...goal, distance: goal.distance * own.zoom, ...own.target };
    }

    // The shot must fit at the angles that the camera has while it turns, too.
    const yaw = seconds === Infinity ? angles.yaw : orbit.yaw;
    const framed = (steepness: number): Orbit => {
      const goal = framing(shot, { yaw, pitch: steepness }, screen, unit, LEASH.held);
      // Zoomed in, it keeps to the star.
      return { ...goal, ...between(star, goal, Math.min(1, own.zoom)), distance: goal.distance * own.zoom };
    };
    const needed = this.pitchThatSees(star, framed(angles.pitch), view, screen);
    this.clearPitch = Math.max(needed, this.clearPitch - CLEARANCE.sinks * seconds);
    const goal = framed(Math.max(angles.pitch, this.clearPitch));
    // Leading by the star's velocity makes up for the lag of the easing.
    const lag = seconds === Infinity ? 0 : (2 * seconds) / Math.expm1(RATES.x * seconds) || 2 / RATES.x;
    return { ...goal, x: goal.x + this.velocity.x * lag, z: goal.z + this.velocity.z * lag, yaw: angles.yaw };
  }

  /** The lowest pitch from which no wall hides the star, or 0 if that of the orbit will do. A trunk is too thin to count. */
  private pitchThatSees(star: Point, orbit: Orbit, { cutHeight }: ViewOptions, screen: Screen): number {
    const back = { ...star, y: star.y + 0.6 * this.unit };
    const spots = [0, -0.7, 0.7].map((aside) => ahead(back, orbit.yaw + Math.PI / 2, aside * this.unit));
    let { pitch } = orbit;
    for (; pitch < CLEARANCE.steepest; pitch += CLEARANCE.step) {
      const { eye } = new Lens({ ...orbit, pitch }, screen);
      const [middle, ...sides] = spots.map((spot) => (): boolean => this.level.hides(spot, eye, cutHeight));
      if (!middle() || !sides.some((isHidden) => isHidden())) break;
    }
    return pitch > orbit.pitch ? pitch : 0;
  }

  private glide(goal: Orbit, seconds: number): void {
    const { eased, orbit } = this;
    const near = { ...goal, yaw: eased.yaw + wrapped(goal.yaw - eased.yaw) };
    for (const key of KEYS) {
      const share = easing(
        RATES[key] * (key === 'pitch' && this.clearPitch > orbit.pitch ? CLEARANCE.haste : 1),
        seconds,
      );
      eased[key] += (near[key] - eased[key]) * share;
      orbit[key] += (eased[key] - orbit[key]) * share;
    }
  }
}

/** A player looks to the den if there is one, and the pack's camera to the quarry. */
function openingHeading({ den, turn, score }: WorldView, { steered, position, heading }: AnimalView): number {
  const goal = steered ? (turn ?? den) : score.subject?.position;
  return goal ? bearing(position, goal) : heading;
}
