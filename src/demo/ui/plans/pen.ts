import { signal, type ReadonlySignal } from '@preact/signals-core';
import type { Point } from 'navscent';
import { slopOf } from '../../render/camera/camera-input.js';
import { along, minBy } from '../../sim/basics/space.js';
import type { Plan } from '../../sim/plans/plan-schema.js';
import type { App } from '../app.js';
import type { ScreenPoint } from '../tools/pointer.js';
import { doorTool, eraseTool, moveTool, patrolTool, routeTool, type Tool } from '../tools/tools.js';
import { handlesOf, type Handle } from './handles.js';
import type { PlanHistory } from './plan-history.js';

/** CSS pixels within which a point is hit: a fingertip's reach. */
const REACH = 22;

/** Metres to within which a stroke is cut at a limit. */
const CUT_TO = 0.5;

/** Turns clicks and drags on the ground into changes of the plan. */
export class Pen {
  /** The drag under way, or a door's first post; and the point that is being moved. */
  readonly stroke = signal<readonly Point[]>([]);
  readonly held = signal<Handle | undefined>(undefined);
  /** The hound whose patrol is drawn; without one, the last. */
  private hound: number | undefined;
  private press: { start: ScreenPoint; isDrag: boolean } | undefined;

  constructor(
    private readonly app: App,
    private readonly history: PlanHistory,
    private readonly tool: ReadonlySignal<Tool>,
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
    if (tool === doorTool && stroke.value.length === 0) return void (stroke.value = [ground.point]);
    if (tool === moveTool) history.change(held.value?.changed(ground.point) ?? plan);
    else this.draw([...stroke.value, ground.point]);
    this.drop();
  }

  drop(): void {
    if (this.press) this.app.stage.input.enabled = true;
    [this.press, this.held.value, this.stroke.value] = [undefined, undefined, []];
  }

  /** A stroke that passes a limit is drawn as far as it fits. */
  private draw(stroke: readonly Point[]): void {
    const { history } = this;
    const [plan, tool] = [history.plan.value, this.tool.value];
    const hound = Math.max(0, Math.min(this.hound ?? Infinity, plan.hounds.length - 1));
    const drawn = (points: readonly Point[]): Plan => tool.draw?.(plan, points, hound) ?? plan;
    const why = history.whyNot(drawn(stroke));
    const points = why && tool !== doorTool ? [stroke[0], ...along(stroke, CUT_TO)] : [];
    let [fits, over] = [0, points.length + 1];
    while (over - fits > 1) {
      const middle = (fits + over) >> 1;
      if (history.whyNot(drawn(points.slice(0, middle)))) over = middle;
      else fits = middle;
    }
    const result = drawn(fits > 0 ? points.slice(0, fits) : stroke);
    if (result.hounds.length > plan.hounds.length) this.hound = undefined;
    history.change(result);
    if (fits > 0) this.app.notices.tell(`That was drawn only as far as it fits: ${why}.`);
  }

  private swing(gate: number): void {
    const plan = this.history.plan.value;
    const { scenario, gates } = this.app.session.view;
    const { number, open } = gates[gate];
    if (number !== undefined) {
      return this.history.change({
        ...plan,
        shut: open ? [...plan.shut, number] : plan.shut.filter((one) => one !== number),
      });
    }
    const own = gate - (scenario.puzzle?.plan.doors.length ?? 0);
    // A puzzle's budget is for shutting, so opening gives the door back.
    const doors = open || !scenario.puzzle ? [{ ...plan.doors[own], closed: open }] : [];
    if (own >= 0) this.history.change({ ...plan, doors: plan.doors.toSpliced(own, 1, ...doors) });
  }

  private handleAt({ x, y }: ScreenPoint): Handle | undefined {
    return minBy(handlesOf(this.history.plan.value), ({ at }) => {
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
    this.app.stage.input.enabled = false;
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
    this.app.stage.input.enabled = true;
    this.press = undefined;
    if (!press.isDrag) return;
    if (stroke.length > 1 && held) this.history.change(held.changed(stroke.at(-1)));
    else if (stroke.length > 1) this.draw(stroke);
    this.drop();
  }
}
