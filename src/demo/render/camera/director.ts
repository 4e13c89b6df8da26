import type { Point } from 'navscent';
import { emptyBounds, includeVertex, type Bounds } from '../../level/bounds.js';
import { clamp } from '../../level/noise.js';
import { ahead, bearing } from '../../sim/basics/space.js';
import type { AnimalView, WorldView } from '../../sim/view.js';
import { routeShown } from '../frame.js';
import { circleRound } from '../hunting-ground.js';
import type { ViewOptions } from '../stage-api.js';
import type { CameraRig } from './camera-rig.js';
import { leadHound } from './lead-hound.js';
import { Lens, type Orbit, type Screen } from './lens.js';

/** How far out from the middle of the free part of the screen things may get, as a share of the way to its edge. */
const LEASH = { needed: 0.66, wanted: 0.88, steered: 0.3, route: 0.8 };
/** Seconds of its run by which the view leads a player's fox. */
const LEADS = 2;
/** CSS pixels that a metre spans at least: in a chase, which keeps a hound over 20 long, and over a crowd. */
const LEAST_SCALE = { chase: 9, crowd: 3.5 };
/** Metres that are shown round the points of a puzzle. */
const ROOM = 14;
/** Each widening of a view that does not fit, and how many there may be. */
const WIDENS = { by: 1.06, most: 40 };

/**
 * The camera's one rule: the subject stays in the part of the screen that the cards leave free. The view moves by the
 * least that keeps it there, widens only if it must, and leans towards the quarry and over the land when it can.
 */
export class Director {
  /** The hound that is closing in. */
  lead: AnimalView | undefined;
  private aim: Point = { x: 0, y: 0, z: 0 };
  private radius = 0;
  /** What the present framing was chosen for. */
  private shot = '';

  constructor(
    private readonly rig: CameraRig,
    private readonly land: Bounds,
    private readonly unit: number,
  ) {}

  /** Opens on a world, and ends any pan. An upright screen looks along the trail, so that it runs up the long side. */
  open({ scenario, hounds, score }: WorldView, isUpright: boolean): void {
    const focus = scenario.focus?.at;
    const staged = score.startsAt === 0 ? focus : undefined;
    this.rig.recentre();
    this.rig.face(staged && isUpright && hounds.length > 0 ? bearing(hounds[0].position, staged) : undefined);
    this.aim = staged ?? (focus && hounds.at(0)?.position) ?? circleRound(this.land).centre;
    this.shot = '';
  }

  update(world: WorldView, view: ViewOptions, screen: Screen): void {
    const { kind, score, story, hounds, animals } = world;
    const drawnHounds = hounds.filter(({ position }) => position.y <= view.cutHeight);
    this.lead = leadHound(drawnHounds.length > 0 ? { ...world, hounds: drawnHounds } : world, this.lead?.id);
    if (this.rig.isPanned) return;
    if (view.map || view.framed) return this.showLand(view, screen);
    const fox = animals.find(({ steered }) => steered);
    const star = (fox ?? hounds.find(({ id }) => id === view.selected) ?? (kind.hasChases ? this.lead : undefined))
      ?.position;
    const subject = !kind.hasChases
      ? undefined
      : (score.subject ?? world.sources.find(({ kind }) => kind === 'carcass'))?.position;
    const showsRoute = routeShown(world) > 0.3;
    const route = showsRoute ? story.route.filter((_, index) => index % 4 === 0) : [];
    const isLesson = kind.follows === 'the same again';
    const foragers = animals.flatMap(({ species, decision, position }) =>
      species === 'hare' && decision ? position : [],
    );
    // A player is shown the pack before setting off.
    const isSizingUp = fox !== undefined && world.time === 0;
    const others = isSizingUp ? hounds.map(({ position }) => position) : foragers;
    const needed = [...route, ...others, view.pinned, showsRoute || isLesson ? subject : undefined, star].filter(
      (point) => point !== undefined,
    );

    const shot = JSON.stringify([score.startsAt, showsRoute, isSizingUp, view.camera, view.pinned, screen]);
    if (shot !== this.shot) this.radius = this.usualRadius(world, screen);
    if (score.startsAt > 0 && !this.shot.startsWith(`[${score.startsAt},`) && star) this.aim = star;
    if (shot !== this.shot && route.length > 0) this.aim = this.overLand(middleOf(needed), this.radius);
    this.shot = shot;
    const leash = showsRoute ? LEASH.route : LEASH.needed;

    const lensOn = (aim: Point, zoom = 1): Lens =>
      new Lens({ ...this.rig.anglesIn(view.camera), ...aim, radius: this.radius * zoom } satisfies Orbit, screen);
    const drawnTo = (points: readonly Point[], leash: number, from: Point, zoom = 1): Point =>
      points.reduce((aim, point) => drawn(lensOn(aim, zoom), aim, point, leash), from);
    const fits = (aim: Point): boolean => needed.every((point) => lensOn(aim).outwards(point) < leash + 0.05);
    for (let widened = 0; widened < WIDENS.most && !fits(drawnTo([...needed, ...needed], leash, this.aim)); widened++) {
      this.radius *= WIDENS.by;
    }

    const { zoomed } = this.rig;
    if (fox && fox.speed > 1 && !showsRoute) this.aim = ahead(fox.position, fox.heading, LEADS * fox.speed);
    const isSettled =
      view.reducedMotion && needed.every((point) => lensOn(this.aim, zoomed).outwards(point) < LEASH.wanted);
    if (!isSettled) {
      // Without gliding, each cut should last: it starts from the middle.
      const from = showsRoute
        ? this.aim
        : this.overLand(view.reducedMotion && star ? star : this.aim, this.radius * zoomed);
      const leaning = subject && !view.reducedMotion ? drawnTo([subject], LEASH.wanted, from, zoomed) : from;
      this.aim = drawnTo(
        [...needed, ...needed],
        fox && !showsRoute && !isSizingUp ? LEASH.steered : leash,
        leaning,
        zoomed,
      );
    }
    this.rig.frame({ centre: this.aim, radius: this.radius * zoomed });
  }

  /** The whole land from corner to corner, or the part round some points. */
  private showLand({ camera, framed = [] }: ViewOptions, screen: Screen): void {
    const part = emptyBounds();
    const onLand = (value: number, axis: number): number => clamp(value, this.land.min[axis], this.land.max[axis]);
    for (const { x, y, z } of framed)
      for (const room of [-ROOM, ROOM]) includeVertex(part, [onLand(x + room, 0), y, onLand(z + room, 2)], 0);
    const bounds = framed.length > 0 ? part : this.land;
    const { min, max } = bounds;
    const { centre, radius: round } = circleRound(bounds);
    const corners = [min[0], max[0]].flatMap((x) => [min[2], max[2]].map((z) => ({ x, y: centre.y, z })));
    const fits = (radius: number): boolean => {
      const lens = new Lens({ ...this.rig.anglesIn(camera), ...centre, radius }, screen);
      return corners.every((corner) => lens.outwards(corner) < 1);
    };
    let radius = round / 2;
    for (let widened = 0; widened < WIDENS.most && !fits(radius); widened++) radius *= WIDENS.by;
    this.rig.frame({ centre, radius: radius * this.rig.zoomed });
  }

  private usualRadius({ scenario: { focus }, kind }: WorldView, screen: Screen): number {
    const { reach } = new Lens(this.rig.orbit, screen);
    const scale = (kind.hasChases ? LEAST_SCALE.chase : LEAST_SCALE.crowd) / this.unit;
    return Math.min(focus?.radius ?? circleRound(this.land).radius, reach / scale);
  }

  private overLand(aim: Point, radius: number): Point {
    const within = (value: number, axis: number): number => {
      const [low, high] = [this.land.min[axis], this.land.max[axis]];
      const margin = Math.min(0.8 * radius, (high - low) / 2);
      return clamp(value, low + margin, high - margin);
    };
    return { x: within(aim.x, 0), y: aim.y, z: within(aim.z, 2) };
  }
}

function middleOf(points: readonly Point[]): Point {
  const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) => {
    const values = points.map((point) => point[axis]);
    return (Math.min(...values) + Math.max(...values)) / 2;
  });
  return { x, y, z };
}

/** `aim`, moved by the least that puts `point` within the leash. */
function drawn(lens: Lens, aim: Point, point: Point, leash: number): Point {
  const at = lens.project(point);
  if (!at) return point;
  if (lens.outwards(point) <= leash) return aim;
  const { centre, half } = lens;
  const [x, y] = (['x', 'y'] as const).map((axis) =>
    clamp(at[axis], centre[axis] - leash * half[axis], centre[axis] + leash * half[axis]),
  );
  const { origin, direction } = lens.ray(x, y);
  const metres = (point.y - origin[1]) / direction[1];
  // Seen from low down, that place on the screen may be sky.
  if (!(metres > 0 && metres < 3 * lens.distance)) return point;
  return {
    x: aim.x + point.x - origin[0] - direction[0] * metres,
    y: aim.y,
    z: aim.z + point.z - origin[2] - direction[2] * metres,
  };
}
