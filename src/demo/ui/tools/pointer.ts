import { slopOf } from '../../render/camera/camera-input.js';

/** Milliseconds after which a touch is a long press. */
const LONG_PRESS = 450;

/** Milliseconds within which a second tap on one spot is the other half of a double click. */
const DOUBLE_CLICK = 450;

export interface ScreenPoint {
  readonly x: number;
  readonly y: number;
}

export interface Gestures {
  tap(at: ScreenPoint): void;
  /** Hovering or long-pressing; `undefined` when that ends. */
  inspect(at: ScreenPoint | undefined, byTouch: boolean): void;
}

interface Press {
  readonly id: number;
  readonly start: ScreenPoint;
  readonly pressedAt: number;
  readonly timer: ReturnType<typeof setTimeout> | undefined;
  kind: 'tap' | 'drag' | 'long';
}

/** A slow frame can let the timer fire ahead of a move or a release that came well before it. */
function isHeld({ kind, pressedAt }: Press, { timeStamp }: PointerEvent): boolean {
  return kind === 'long' && timeStamp - pressedAt >= LONG_PRESS;
}

/** Tells taps and long presses from camera drags, which the stage handles by itself. */
export function watchPointer(canvas: HTMLCanvasElement, gestures: Gestures): void {
  let press: Press | undefined;
  const pointOf = ({ clientX, clientY }: PointerEvent): ScreenPoint => ({ x: clientX, y: clientY });
  const becomeDrag = (): void => {
    if (press) press.kind = 'drag';
    gestures.inspect(undefined, false);
  };

  /** A press that only ends some typing, or that is the second of two, is no tap. */
  let isIdle = false;
  let lastTap: Press | undefined;
  const notePress = (event: PointerEvent): void => {
    const { x, y } = lastTap?.start ?? { x: Infinity, y: Infinity };
    const isSoon = event.timeStamp - (lastTap?.pressedAt ?? -Infinity) < DOUBLE_CLICK;
    const isSecond = isSoon && Math.hypot(event.clientX - x, event.clientY - y) <= slopOf(event);
    isIdle = isSecond || Boolean(document.activeElement?.matches('input[type=text], input[type=search]'));
    lastTap = undefined;
  };
  addEventListener('pointerdown', notePress, { capture: true });
  addEventListener('keydown', () => (lastTap = undefined), { capture: true });

  canvas.addEventListener('pointerdown', (event) => {
    if (press && !event.isPrimary) return becomeDrag();
    const start = pointOf(event);
    const hold = (): void => {
      if (press?.kind !== 'tap') return;
      press.kind = 'long';
      gestures.inspect(start, true);
    };
    const timer = event.pointerType === 'mouse' ? undefined : setTimeout(hold, LONG_PRESS);
    press = {
      id: event.pointerId,
      start,
      pressedAt: event.timeStamp,
      timer,
      kind: event.button === 0 ? 'tap' : 'drag',
    };
  });
  canvas.addEventListener('pointermove', (event) => {
    const at = pointOf(event);
    if (!press) return event.pointerType === 'touch' ? undefined : gestures.inspect(at, false);
    if (isHeld(press, event)) gestures.inspect(at, true);
    else if (Math.hypot(at.x - press.start.x, at.y - press.start.y) > slopOf(event)) becomeDrag();
  });
  const release = (event: PointerEvent): void => {
    if (press?.id !== event.pointerId) return;
    const { kind, timer, start } = press;
    const isTap = kind !== 'drag' && !isIdle && !isHeld(press, event);
    lastTap = isTap ? press : undefined;
    press = undefined;
    clearTimeout(timer);
    if (kind === 'long') gestures.inspect(undefined, true);
    if (event.type === 'pointerup' && isTap) gestures.tap(start);
  };
  addEventListener('pointerup', release);
  addEventListener('pointercancel', release);
  canvas.addEventListener('pointerleave', () => press?.kind !== 'long' && gestures.inspect(undefined, false));
}
