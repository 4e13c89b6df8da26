import type { Point } from 'navscent';
import { ahead, bearing } from '../sim/space.js';
import { spotAt } from '../sim/staging.js';
import type { App } from './app.js';

/** Of the free part of the screen: how near its edge the pack may get before the camera moves. */
const MARGIN = 0.07;
/** Seconds of the hunt between moves of the camera. */
const HOLD = 2.5;
/** Metres shown round the pack on an upright phone, where the whole meadow would be tiny. */
const PHONE_RADIUS = 17;

/** Keeps the hunt in view until the viewer takes the camera in hand. */
export class Director {
  private isInCharge = true;
  private movedAt = 0;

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
    if (!this.isInCharge || stage.view.reducedMotion || time - this.movedAt < HOLD) return;
    const working = population.hounds.filter(({ activity }) => activity === 'tracking' || activity === 'chasing');
    const watched = working.length > 0 ? working : population.hounds;
    if (watched.length === 0 || watched.some(({ position }) => this.isInView(position))) return;
    this.movedAt = time;
    this.frameAhead(watched[0].position, watched[0].heading);
  }

  private get isUpright(): boolean {
    return innerHeight > innerWidth;
  }

  private get radius(): number {
    return this.isUpright ? PHONE_RADIUS : (this.app.session.world.scenario.focus?.radius ?? 0);
  }

  private open(): void {
    const { session, stage } = this.app;
    const { scenario, terrain, population } = session.world;
    this.movedAt = 0;
    if (!this.isInCharge) return;
    if (!scenario.focus) return stage.frame();
    const centre = spotAt(terrain, scenario.focus.at).position;
    const pack = population.hounds.at(0)?.position;
    if (pack && this.isUpright && !stage.view.reducedMotion) this.frameAhead(pack, bearing(pack, centre));
    else stage.frame({ centre, radius: scenario.focus.radius });
  }

  private frameAhead(position: Point, heading: number): void {
    this.app.stage.frame({ centre: ahead(position, heading, this.radius * 0.5), radius: this.radius });
  }

  private isInView(position: Point): boolean {
    const { stage } = this.app;
    const { top, right, bottom } = stage.view.inset;
    const at = stage.project(position);
    const inside = (share: number): boolean => share > MARGIN && share < 1 - MARGIN;
    return (
      at !== undefined && inside(at.x / (innerWidth - right)) && inside((at.y - top) / (innerHeight - top - bottom))
    );
  }
}
