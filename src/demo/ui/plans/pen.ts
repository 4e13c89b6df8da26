import { signal } from '@preact/signals-core';
import type { Point } from 'navscent';
import { slopOf } from '../../render/camera/camera-input.js';
import { isSameDoor } from '../../sim/plans/stage-plan.js';
import { least } from '../../sim/space.js';
import type { App } from '../app.js';
import type { ScreenPoint } from '../tools/pointer.js';
import { handlesOf, type Handle } from './handles.js';
import type { PlanHistory } from './plan-history.js';
import { doorTool, eraseTool, moveTool, patrolTool, routeTool, type PlanTool } from './plan-tools.js';

/** CSS pixels within which a point is hit: a fingertip's reach. */
const REACH = 22;

/** Turns clicks and drags on the ground into changes of the plan. */
export class Pen {
  readonly tool = signal<PlanTool>(routeTool);
  /** The drag under way, or a door's first post; and the point that is being moved. */
  readonly stroke = signal<readonly Point[]>([]);
  readonly held = signal<Handle | undefined>(undefined);
  /** The hound whose patrol is drawn; without one, the last. */
  private hound: number | undefined;
  private press: { start: ScreenPoint; isDrag: boolean } | undefined;

  constructor(
    private readonly app: App,
    private readonly history: PlanHistory,
  ) {
    for (const part of [this.tool, history.plan, app.playback.isEditing]) part.subscribe(() => this.drop());
    app.canvas.addEventListener('pointerdown', (event) => this.down(event));
    addEventListener('pointermove', (event) => this.drag(event));
    addEventListener('pointerup', () => this.up());
    addEventListener('pointercancel', () => this.drop());
  }

  /** A click, a tap or Enter. */
  tap(at: ScreenPoint): void {
    const { history, held, stroke } = this;
    const [tool, plan, handle] = [this.tool.value, history.plan.value, this.handleAt(at)];
    const { ground, gate } = this.app.stage.pick(at.x, at.y);
    if (tool === eraseTool) return handle && history.change(handle.changed());
    if (tool === moveTool && !held.value) return void (held.value = handle);
    if (tool === patrolTool && handle?.kind === 'hound') return void (this.hound = (held.value = handle).hound);
    if (tool === doorTool && gate !== undefined && stroke.value.length === 0) return this.swing(gate);
    if (!ground) return;
    if (tool === moveTool) history.change(held.value?.changed(ground.point) ?? plan);
    else if (tool === doorTool && stroke.value.length === 0) stroke.value = [ground.point];
    else this.draw([...stroke.value, ground.point]);
    this.drop();
  }

  drop(): void {
    if (this.press) this.app.stage.setCameraInput(true);
    [this.press, this.held.value, this.stroke.value] = [undefined, undefined, []];
  }

  private draw(stroke: readonly Point[]): void {
    const plan = this.history.plan.value;
    const hound = Math.max(0, Math.min(this.hound ?? Infinity, plan.hounds.length - 1));
    const drawn = this.tool.value.draw?.(plan, stroke, hound) ?? plan;
    if (drawn.hounds.length > plan.hounds.length) this.hound = undefined;
    this.history.change(drawn);
  }

  /** A gate of the level is shut by a door in its place. */
  private swing(gate: number): void {
    const plan = this.history.plan.value;
    const { from, to, open } = this.app.session.view.gates[gate];
    const own = plan.doors.findIndex((door) => isSameDoor(door, { from, to }));
    // A puzzle's budget is for shutting, so opening gives the door back.
    const doors = open || !this.app.session.view.scenario.puzzle ? [{ from, to, closed: open }] : [];
    this.history.change({ ...plan, doors: plan.doors.toSpliced(own < 0 ? Infinity : own, 1, ...doors) });
  }

  private handleAt({ x, y }: ScreenPoint): Handle | undefined {
    return least(handlesOf(this.history.plan.value), ({ at }) => {
      const seen = this.app.stage.project(at);
      const pixels = seen ? Math.hypot(seen.x - x, seen.y - y) : Infinity;
      return pixels <= REACH ? pixels : Infinity;
    });
  }

  private down(event: PointerEvent): void {
    // A second finger is for the camera.
    if (!event.isPrimary) return this.drop();
    if (!this.app.playback.isEditing.value || event.button !== 0 || event.shiftKey) return;
    const start = { x: event.clientX, y: event.clientY };
    if (!this.tool.value.drags && !this.movedFrom(start)) return;
    this.press = { start, isDrag: false };
    this.app.stage.setCameraInput(false);
  }

  /** What a drag from here would move. A line is drawn on from its last point, and paint and patrols go over anything. */
  private movedFrom(start: ScreenPoint): Handle | undefined {
    const [tool, handle] = [this.tool.value, this.handleAt(start)];
    const isInnerPoint = handle?.kind === 'route' && handle.at !== this.history.plan.value.route.at(-1);
    return !tool.drags || (tool === routeTool && isInnerPoint) ? handle : undefined;
  }

  private drag(event: PointerEvent): void {
    const { press, stroke } = this;
    const groundAt = ({ x, y }: ScreenPoint): Point[] => [this.app.stage.pick(x, y).ground?.point ?? []].flat();
    const at = { x: event.clientX, y: event.clientY };
    if (!press || (!press.isDrag && Math.hypot(at.x - press.start.x, at.y - press.start.y) <= slopOf(event))) return;
    if (!press.isDrag) {
      press.isDrag = true;
      [this.held.value, stroke.value] = [this.movedFrom(press.start), groundAt(press.start)];
      const hound = this.tool.value === patrolTool ? this.handleAt(press.start)?.hound : undefined;
      this.hound = hound ?? this.hound;
    }
    const isLine = !this.held.value && this.tool.value !== doorTool;
    stroke.value = [...(isLine ? stroke.value : stroke.value.slice(0, 1)), ...groundAt(at)];
  }

  private up(): void {
    const { press } = this;
    const [held, stroke] = [this.held.value, this.stroke.value];
    if (!press) return;
    this.app.stage.setCameraInput(true);
    this.press = undefined;
    if (!press.isDrag) return;
    if (stroke.length > 1 && held) this.history.change(held.changed(stroke.at(-1)));
    else if (stroke.length > 1) this.draw(stroke);
    this.drop();
  }
}
