import type { Point } from 'navscent';
import { clamp } from '../../level/noise.js';
import { wrapped } from '../../sim/basics/space.js';
import { easing } from '../frame.js';
import type { CameraMode } from '../stage-api.js';
import type { Lens, Orbit } from './lens.js';

export interface Circle {
  readonly centre: Point;
  readonly radius: number;
}

const OPENING = { yaw: 0.26, pitch: 0.64 };
const OPENING_STEEP = { yaw: 0.14, pitch: 0.92 };
const PITCH = { lowest: 0.2, highest: 1.5, top: Math.PI / 2 - 0.01 };
/** Per second. */
export const GLIDE = 3;
/** Metres round an animal of the countryside's size. */
const RADIUS = { closest: 3, follow: 13 };

/** Decides where the camera stands. Gestures act at once; changes of mode and framing glide. */
export class CameraRig {
  readonly orbit: Orbit = { x: 0, y: 0, z: 0, ...OPENING, radius: 30 };
  /** Whether the viewer has moved the view off the hunt, and by how much they have zoomed out. */
  isPanned = false;
  zoomed = 1;
  /** Orbit and top views share a target, so that switching keeps the place. */
  private readonly free: Orbit = { ...this.orbit };
  private readonly follow = { pitch: OPENING.pitch, radius: RADIUS.follow };
  private mode: CameraMode = 'orbit';
  private bounds: Circle = { centre: { x: 0, y: 0, z: 0 }, radius: 50 };
  private unit = 1;
  private opening = OPENING;
  private placed = false;

  /** Starts afresh on new ground, without gliding there. A steep view fills a tall screen, and sees over walls. */
  enter(bounds: Circle, unit: number, steep: boolean): void {
    this.bounds = bounds;
    this.unit = unit;
    this.placed = false;
    this.opening = steep ? OPENING_STEEP : OPENING;
    Object.assign(this.free, this.opening);
    Object.assign(this.follow, { pitch: this.free.pitch, radius: RADIUS.follow * unit });
    this.frame();
  }

  frame({ centre, radius }: Circle = this.bounds): void {
    Object.assign(this.free, {
      x: centre.x,
      y: centre.y,
      z: centre.z,
      radius: Math.max(radius, RADIUS.closest * this.unit),
    });
    if (!this.placed) Object.assign(this.orbit, this.free);
  }

  recentre(): void {
    [this.isPanned, this.zoomed] = [false, 1];
  }

  /** Where the camera turns to in a mode. */
  anglesIn(mode: CameraMode): Pick<Orbit, 'yaw' | 'pitch'> {
    return mode === 'top' ? { yaw: 0, pitch: PITCH.top } : { yaw: this.free.yaw, pitch: this.free.pitch };
  }

  /** Turns to look along a heading on the ground, or back to the opening view's. */
  face(heading?: number): void {
    this.free.yaw = heading === undefined ? this.opening.yaw : wrapped(heading - Math.PI);
    if (!this.placed) this.orbit.yaw = this.free.yaw;
  }

  /** Without an animal to follow, the follow camera is the orbit camera. `seconds` may be infinite, to jump. */
  update(mode: CameraMode, followed: Point | undefined, seconds: number): void {
    this.mode = mode === 'follow' && !followed ? 'orbit' : mode;
    const goal = { ...this.free, ...this.anglesIn(this.mode) };
    if (this.mode === 'follow') Object.assign(goal, this.follow, followed);
    const share = this.placed ? easing(this.mode === 'follow' ? 4.5 : GLIDE, seconds) : 1;
    for (const key of ['x', 'y', 'z', 'yaw', 'pitch', 'radius'] as const) {
      this.orbit[key] += (goal[key] - this.orbit[key]) * share;
    }
    this.placed = true;
  }

  /** A drag of so many CSS pixels: it turns the view, or slides it when seen from the top. */
  drag(dx: number, dy: number, lens: Lens): void {
    if (this.mode === 'top') return this.pan(dx, dy, lens);
    const held = this.mode === 'follow' ? this.follow : this.free;
    const pitch = clamp(held.pitch + dy * 0.005, PITCH.lowest, PITCH.highest);
    this.orbit.pitch += pitch - held.pitch;
    held.pitch = pitch;
    const yaw = wrapped(this.free.yaw - dx * 0.006);
    this.orbit.yaw += yaw - this.free.yaw;
    this.free.yaw = yaw;
  }

  pan(dx: number, dy: number, lens: Lens): void {
    if (this.mode === 'follow') return;
    this.isPanned = true;
    const pixel = lens.distance / lens.focalLength;
    const across = -dx * pixel;
    const back = (-dy * pixel) / Math.max(0.4, Math.sin(this.orbit.pitch));
    const [sin, cos] = [Math.sin(this.orbit.yaw), Math.cos(this.orbit.yaw)];
    const { centre, radius } = this.bounds;
    for (const [axis, move] of [
      ['x', across * cos + back * sin],
      ['z', back * cos - across * sin],
    ] as const) {
      const next = clamp(this.free[axis] + move, centre[axis] - radius, centre[axis] + radius);
      this.orbit[axis] += next - this.free[axis];
      this.free[axis] = next;
    }
  }

  /** Above 1 moves away. */
  zoom(factor: number): void {
    const held = this.mode === 'follow' ? this.follow : this.free;
    const radius = clamp(
      held.radius * factor,
      RADIUS.closest * this.unit,
      Math.max(held.radius, this.bounds.radius * 1.6),
    );
    this.orbit.radius *= radius / held.radius;
    if (held === this.free) this.zoomed *= radius / held.radius;
    held.radius = radius;
  }
}
