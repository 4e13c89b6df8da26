import type { Point } from 'navscent';
import { ahead, bearing, gap } from '../sim/space.js';
import { spotAt } from '../sim/staging.js';
import type { AnimalView } from '../sim/view.js';
import type { App } from './app.js';

/** How far from the middle of the view the lead hound and its quarry may get, in radii of the view. */
const LEASH = { wide: 0.72, upright: 0.25, staged: 1.1 };
/** Seconds that the camera takes to take up the slack. */
const LAG = 0.6;
/** Metres shown round the pack on an upright phone, where the whole meadow would be tiny. */
const PHONE_RADIUS = 17;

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
    const { time, scenario, population } = session.world;
    const fox = population.prey.find(({ steered }) => steered);
    if (!scenario.focus || stage.view.camera !== 'orbit') return;
    if (fox) return stage.frame({ centre: fox.position, radius: this.radius });
    if (!this.isInCharge || stage.view.reducedMotion) return;
    const hound = this.watchedHound();
    if (!hound || time === this.seenAt) return;
    const share = 1 - Math.exp(-(time - this.seenAt) / LAG);
    [this.lead, this.seenAt] = [hound.id, time];
    const leash = this.radius * this.leash;
    const quarry = population.prey.find(({ scent }) => scent === hound.decision?.scent);
    const bothFit = quarry && gap(quarry.position, hound.position) < 2 * leash;
    // The aim drifts just enough to keep them within a leash of it, so the view is still while the hunt stays put.
    for (const { position } of bothFit ? [quarry, hound] : [hound]) {
      const slack = gap(this.aim, position) - leash;
      if (slack > 0) this.frame(ahead(this.aim, bearing(this.aim, position), slack * share));
    }
  }

  /** The selected hound, or else one that is on a trail; the same one for as long as that holds. */
  private watchedHound(): AnimalView | undefined {
    const { hounds } = this.app.session.world.population;
    const selected = hounds.find(({ id }) => id === this.app.stage.view.selected);
    const lead = hounds.find(({ id }) => id === this.lead);
    return selected ?? (lead && isWorking(lead) ? lead : (hounds.find(isWorking) ?? lead ?? hounds.at(0)));
  }

  private get isUpright(): boolean {
    // A close view has to move with the pack, which reduced motion rules out.
    return innerHeight > innerWidth && !this.app.stage.view.reducedMotion;
  }

  private get leash(): number {
    if (this.isUpright) return LEASH.upright;
    // A scenario of one idea is framed to show all of it.
    return this.app.session.replays ? LEASH.staged : LEASH.wide;
  }

  private get radius(): number {
    return this.isUpright ? PHONE_RADIUS : (this.app.session.world.scenario.focus?.radius ?? 0);
  }

  private open(): void {
    const { session, stage } = this.app;
    const { scenario, terrain, population } = session.world;
    this.seenAt = 0;
    if (!this.isInCharge) return;
    if (!scenario.focus) return stage.frame();
    const centre = spotAt(terrain, scenario.focus.at).position;
    const pack = population.hounds.at(0)?.position;
    this.frame(pack && this.isUpright ? ahead(pack, bearing(pack, centre), this.radius * LEASH.upright) : centre);
  }

  private frame(aim: Point): void {
    this.aim = aim;
    this.app.stage.frame({ centre: aim, radius: this.radius });
  }
}
