import type { Point } from 'navscent';
import { ahead, bearing, gap } from '../sim/space.js';
import { spotAt } from '../sim/staging.js';
import type { AnimalView } from '../sim/view.js';
import type { App } from './app.js';

/** How far from the middle of the view the lead hound may get, in radii of the view. */
const LEASH = { wide: 0.8, upright: 0.25 };
/** Seconds that the camera takes to take up the slack. */
const LAG = 0.6;
/** Metres shown round the pack on an upright phone, where the whole meadow would be tiny. */
const PHONE_RADIUS = 17;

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
    const isWorking = ({ activity }: AnimalView): boolean => activity === 'tracking' || activity === 'chasing';
    const lead = population.hounds.find(({ id }) => id === (stage.view.selected ?? this.lead));
    const watched =
      lead && (isWorking(lead) || lead.id === stage.view.selected)
        ? lead
        : (population.hounds.find(isWorking) ?? lead ?? population.hounds.at(0));
    if (!watched || time === this.seenAt) return;
    // The aim drifts just enough to keep the hound within a leash of it, so the view is still while the hunt stays put.
    const slack = gap(this.aim, watched.position) - this.radius * (this.isUpright ? LEASH.upright : LEASH.wide);
    const share = 1 - Math.exp(-(time - this.seenAt) / LAG);
    [this.lead, this.seenAt] = [watched.id, time];
    if (slack > 0) this.frame(ahead(this.aim, bearing(this.aim, watched.position), slack * share));
  }

  private get isUpright(): boolean {
    // A close view has to move with the pack, which reduced motion rules out.
    return innerHeight > innerWidth && !this.app.stage.view.reducedMotion;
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
