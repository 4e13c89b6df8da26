import type { Point } from 'navscent';
import { smoothstep } from '../../level/noise.js';
import { cross, unit, type Vec3 } from '../../level/vector.js';

/** Where an orbiting camera stands. */
export interface Orbit {
  x: number;
  y: number;
  z: number;
  /** Radians; at 0 it looks north, towards −z. */
  yaw: number;
  /** Radians above the horizon. */
  pitch: number;
  /** Metres from the eye to the target. */
  distance: number;
}

/** CSS pixels that cards cover on each side. */
export type Inset = Record<'top' | 'right' | 'bottom' | 'left', number>;

/** CSS pixels. */
export interface Screen {
  readonly width: number;
  readonly height: number;
  readonly inset: Readonly<Inset>;
}

export interface Ray {
  readonly origin: Vec3;
  /** Of length 1. */
  readonly direction: Vec3;
}

/** The focal length, as a share of the side of a square as large as the screen. From straight above it doubles, as a map should be flat. */
const FOCAL_LENGTH = 0.88;

/** CSS pixels that leave room for a label. */
const EDGE_MARGIN = { x: 70, y: 24 };

const dot = (a: Vec3, x: number, y: number, z: number): number => a[0] * x + a[1] * y + a[2] * z;

/** The perspective of one frame, centred on the part of the screen that the controls leave clear. */
export class Lens {
  readonly eye: Vec3;
  readonly distance: number;
  /** CSS pixels. */
  readonly focalLength: number;
  /** The middle of the clear part of the screen, and half its size. */
  readonly centre: { readonly x: number; readonly y: number };
  readonly half: { readonly x: number; readonly y: number };
  readonly right: Vec3;
  readonly up: Vec3;
  readonly ahead: Vec3;

  constructor(
    { x, y, z, yaw, pitch, distance }: Readonly<Orbit>,
    readonly screen: Screen,
  ) {
    const { width, height, inset } = screen;
    this.centre = { x: (inset.left + width - inset.right) / 2, y: (inset.top + height - inset.bottom) / 2 };
    this.half = { x: Math.max(1, this.centre.x - inset.left), y: Math.max(1, this.centre.y - inset.top) };
    this.focalLength = FOCAL_LENGTH * Math.sqrt(width * height) * (1 + smoothstep(1.3, 1.55, pitch));
    this.distance = distance;
    this.ahead = [-Math.sin(yaw) * Math.cos(pitch), -Math.sin(pitch), -Math.cos(yaw) * Math.cos(pitch)];
    this.right = [Math.cos(yaw), 0, -Math.sin(yaw)];
    this.up = cross(this.right, this.ahead);
    this.eye = [
      x - this.ahead[0] * this.distance,
      y - this.ahead[1] * this.distance,
      z - this.ahead[2] * this.distance,
    ];
  }

  /** Metres in front of the eye. */
  depth({ x, y, z }: Point): number {
    return dot(this.ahead, x - this.eye[0], y - this.eye[1], z - this.eye[2]);
  }

  /** Metres that one CSS pixel spans at a point. */
  pixelAt(point: Point): number {
    return Math.max(0, this.depth(point)) / this.focalLength;
  }

  /** `undefined` behind the eye. */
  project(point: Point): { x: number; y: number } | undefined {
    const pixel = this.pixelAt(point);
    if (pixel === 0) return undefined;
    const x = point.x - this.eye[0];
    const y = point.y - this.eye[1];
    const z = point.z - this.eye[2];
    return { x: this.centre.x + dot(this.right, x, y, z) / pixel, y: this.centre.y - dot(this.up, x, y, z) / pixel };
  }

  /** 0 in the middle of the clear part of the screen, and 1 at its edge. */
  outwards(point: Point): number {
    const at = this.project(point);
    return at
      ? Math.max(Math.abs(at.x - this.centre.x) / this.half.x, Math.abs(at.y - this.centre.y) / this.half.y)
      : Infinity;
  }

  /** The place near the edge of the clear part of the screen that lies towards a point. It keeps out of the corners, where cards are. */
  edgeTowards(point: Point): { x: number; y: number; angle: number } {
    const offset = [point.x - this.eye[0], point.y - this.eye[1], point.z - this.eye[2]] as const;
    const [across, down] = [dot(this.right, ...offset), -dot(this.up, ...offset)];
    const share = 1 / Math.hypot(across / (this.half.x - EDGE_MARGIN.x), down / (this.half.y - EDGE_MARGIN.y));
    return { x: this.centre.x + across * share, y: this.centre.y + down * share, angle: Math.atan2(down, across) };
  }

  /** Whether any of a ball round the point may be on screen. */
  shows(point: Point, radius: number): boolean {
    const at = this.project(point);
    if (!at) return false;
    const margin = radius / this.pixelAt(point);
    return at.x > -margin && at.x < this.screen.width + margin && at.y > -margin && at.y < this.screen.height + margin;
  }

  ray(x: number, y: number): Ray {
    const along = (axis: number): number =>
      this.ahead[axis] * this.focalLength +
      this.right[axis] * (x - this.centre.x) -
      this.up[axis] * (y - this.centre.y);
    return { origin: this.eye, direction: unit([along(0), along(1), along(2)]) };
  }
}
