export interface Gestures {
  /** CSS pixels. */
  drag(dx: number, dy: number): void;
  pan(dx: number, dy: number): void;
  zoom(factor: number): void;
  /** A pointer is aimed at a place on the screen, or no longer. */
  point(at: { x: number; y: number } | undefined): void;
}

/** CSS pixels that a press may wander and still be a click, which must not nudge the view. */
export const slopOf = ({ pointerType }: PointerEvent): number => (pointerType === 'touch' ? 10 : 5);

/** One pointer drags; a second finger, the right button or Shift pans; a pinch or the wheel zooms. */
export class CameraInput {
  /** It is switched off while a gesture means something else. */
  enabled = true;
  private readonly pointers = new Map<number, { x: number; y: number }>();
  private moving = false;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly gestures: Gestures,
  ) {
    const page = canvas.ownerDocument;
    canvas.addEventListener('pointerdown', (event) => this.press(event));
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('wheel', (event) => this.wheel(event), { passive: false });
    for (const type of ['pointermove', 'pointerdown'] as const)
      canvas.addEventListener(type, ({ clientX: x, clientY: y }) => gestures.point({ x, y }));
    for (const type of ['pointerup', 'pointerleave']) canvas.addEventListener(type, () => gestures.point(undefined));
    // On the document, so that a drag carries on over the controls.
    page.addEventListener('pointermove', (event) => this.move(event));
    page.addEventListener('pointerup', (event) => this.pointers.delete(event.pointerId));
    page.addEventListener('pointercancel', (event) => this.pointers.delete(event.pointerId));
  }

  private press(event: PointerEvent): void {
    if (event.isPrimary) this.pointers.clear();
    this.moving = this.pointers.size > 0;
    this.pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  }

  private move(event: PointerEvent): void {
    const from = this.pointers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.clientX, y: event.clientY };
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    if (!this.moving && Math.hypot(dx, dy) <= slopOf(event)) return;
    this.moving = true;
    const other = [...this.pointers.values()].find((pointer) => pointer !== from);
    this.pointers.set(event.pointerId, to);
    if (!this.enabled) return;
    if (other) {
      const spread = ({ x, y }: typeof to): number => Math.max(10, Math.hypot(x - other.x, y - other.y));
      this.gestures.zoom(spread(from) / spread(to));
      this.gestures.pan(dx / 2, dy / 2);
    } else if (event.shiftKey || event.buttons > 1) this.gestures.pan(dx, dy);
    else this.gestures.drag(dx, dy);
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaMode === event.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    // A trackpad's pinch arrives as small wheel steps with Ctrl held.
    const rate = event.ctrlKey ? 0.008 : 0.0012;
    if (this.enabled) this.gestures.zoom(Math.exp(Math.max(-0.5, Math.min(0.5, pixels * rate))));
  }
}
