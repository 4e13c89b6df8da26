import { partsOf } from '../../level/build-ground.js';
import type { Stamped } from '../../sim/chases/chase.js';
import { ghostsAt, type GhostRun } from '../../sim/chases/ghost-run.js';
import { STEP } from '../../sim/habitat.js';
import type { Session } from '../../sim/session.js';
import type { AnimalView } from '../../sim/view.js';
import type { Notices } from '../notices.js';
import type { GhostRequest } from './ghost-worker.js';

/** The present chase as it would have gone had the viewer left it alone, played in a worker once there is a change. */
export class Ghosts {
  isOn = true;
  private run: GhostRun | undefined;
  private state: 'unasked' | 'running' | 'answered' = 'unasked';
  private worker: Worker | undefined;

  constructor(
    private readonly session: Session,
    private readonly notices: Notices,
  ) {
    session.on(['ground'], () => this.endWorker());
    session.on(['chase'], () => {
      if (this.state === 'running') this.endWorker();
      [this.run, this.state] = [undefined, 'unasked'];
    });
    session.on(['chase', 'command'], () => this.ask());
  }

  /** What the viewer has done up to now, or up to the outcome. The fox's player has no chase without their own steering. */
  get changes(): readonly Stamped[] {
    const { chase, view } = this.session;
    const until = Math.min(view.time, (view.score.outcome?.time ?? Infinity) - STEP / 4);
    return view.den ? [] : chase.commands.filter(({ step }) => step * STEP <= until);
  }

  /** `undefined` until there is something to compare, and the run is ready. */
  get comparable(): GhostRun | undefined {
    return this.isOn && this.changes.length > 0 ? this.run : undefined;
  }

  get animals(): AnimalView[] {
    const run = this.comparable;
    return run ? ghostsAt(run, this.session.view.time) : [];
  }

  toggle(): void {
    this.isOn = !this.isOn;
    this.ask();
  }

  private ask(): void {
    const { chase, ground, view } = this.session;
    if (this.state !== 'unasked' || !this.isOn || view.den || chase.commands.length === 0) return;
    this.state = 'running';
    const request: GhostRequest = {
      chase,
      ground: this.worker ? undefined : partsOf(ground),
    };
    (this.worker ??= this.startWorker()).postMessage(request);
  }

  private startWorker(): Worker {
    const worker = new Worker(new URL('./ghost-worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<GhostRun>) => ([this.run, this.state] = [data, 'answered']);
    worker.onerror = (event) => {
      event.preventDefault();
      this.endWorker();
      this.state = 'answered';
      this.notices.tell('The ghosts could not be run, so this chase has no comparison.');
    };
    return worker;
  }

  private endWorker(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}
