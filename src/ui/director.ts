import type { Point } from 'navscent';
import { ahead, bearing, gap } from '../sim/space.js';
import type { AnimalView } from '../sim/view.js';
import type { App } from './app.js';

interface Leash {
  readonly across: number;
  readonly along: number;
}

/** How far from the middle of the view the lead hound and its quarry may get, in radii of the view. */
const LEASH = {
  wide: { across: 0.72, along: 0.72 },
  upright: { across: 0.35, along: 0.8 },
  staged: { across: 1.1, along: 1.1 },
};
/** Seconds that the camera takes to take up the slack. */
const LAG = 0.6;
/** Metres shown round the pack on an upright phone, where the whole meadow would be tiny. */
const PHONE_RADIUS = 19;

const isWorking = ({ activity }: AnimalView): boolean => activity === 'tracking' || activity === 'chasing';

/** Keeps the hunt in view until the viewer takes the camera in hand. */
export class Director {
  private isInCharge = true;
  private aim: Point = { x: 0, y: 0, z: 0 };
  private lead: number | undefined;
  private seenAt = 0;

  constructor(private readonly app: App) {
    const { session, stage } = app;
    session.on(['scenario'], () => {
      this.isInCharge = true;
      stage.view.camera = 'orbit';
    });
    session.on(['world'], () => this.open());
  }

  yieldCamera(): void {
    this.isInCharge = false;
  }

  refresh(): void {
    const { session, stage } = this.app;
    const { time, scenario, animals } = session.view;
    const fox = animals.find(({ steered }) => steered);
    if (!scenario.focus || stage.view.camera !== 'orbit') return;
    if (fox) return stage.frame({ centre: fox.position, radius: this.radius });
    if (!this.isInCharge || stage.view.reducedMotion) return;
    const hound = this.watchedHound();
    if (!hound || time === this.seenAt) return;
    const share = 1 - Math.exp(-(time - this.seenAt) / LAG);
    [this.lead, this.seenAt] = [hound.id, time];
    const quarry = animals.find(({ scent }) => scent === hound.decision?.scent);
    // An upright view is too close to wait until both fit, so it always leans towards the quarry.
    const leans = quarry && (this.isUpright || this.leashesBetween(quarry.position, hound.position) < 2);
    // The aim drifts just enough to keep them within a leash of it, so the view is still while the hunt stays put.
    const goal = this.drawnTo(hound.position, leans ? this.drawnTo(quarry.position, this.aim) : this.aim);
    if (goal !== this.aim) this.frame(ahead(this.aim, bearing(this.aim, goal), gap(this.aim, goal) * share));
  }

  /** `aim`, moved by the least that puts `point` within a leash of it. */
  private drawnTo(point: Point, aim: Point): Point {
    const leashes = this.leashesBetween(aim, point);
    return leashes > 1 ? ahead(aim, bearing(aim, point), gap(aim, point) * (1 - 1 / leashes)) : aim;
  }

  private leashesBetween(from: Point, to: Point): number {
    const { across, along } = this.leash;
    const angle = bearing(from, to) - this.app.stage.forward;
    return (gap(from, to) / this.radius) * Math.hypot(Math.sin(angle) / across, Math.cos(angle) / along);
  }

  /** The selected hound, or else one that is on a trail; the same one for as long as that holds. */
  private watchedHound(): AnimalView | undefined {
    const { hounds } = this.app.session.view;
    const selected = hounds.find(({ id }) => id === this.app.stage.view.selected);
    const lead = hounds.find(({ id }) => id === this.lead);
    return selected ?? (lead && isWorking(lead) ? lead : (hounds.find(isWorking) ?? lead ?? hounds.at(0)));
  }

  private get isUpright(): boolean {
    // A close view has to move with the pack, which reduced motion rules out.
    return innerHeight > innerWidth && !this.app.stage.view.reducedMotion;
  }

  private get leash(): Leash {
    if (this.isUpright) return LEASH.upright;
    // A scenario of one idea is framed to show all of it.
    return this.app.session.replays ? LEASH.staged : LEASH.wide;
  }

  private get radius(): number {
    return this.isUpright ? PHONE_RADIUS : (this.app.session.view.scenario.focus?.radius ?? 0);
  }

  private open(): void {
    const { session, stage } = this.app;
    const { focus: centre, hounds } = session.view;
    this.seenAt = 0;
    if (!this.isInCharge) return;
    const pack = this.isUpright ? hounds.at(0)?.position : undefined;
    // An upright screen looks along the trail, so that its length runs up the long side.
    stage.face(centre && pack && bearing(pack, centre));
    if (!centre) stage.frame();
    else this.frame(pack ? ahead(pack, bearing(pack, centre), this.radius * this.leash.along) : centre);
  }

  private frame(aim: Point): void {
    this.aim = aim;
    this.app.stage.frame({ centre: aim, radius: this.radius });
  }
}
