import { describe, expect, it } from 'vitest';
import { CameraInput } from '../../src/demo/render/camera/camera-input.js';

function setUp() {
  const page = new EventTarget();
  const canvas = Object.assign(new EventTarget(), { ownerDocument: page, style: {} });
  const calls: [string, ...number[]][] = [];
  const input = new CameraInput(canvas as unknown as HTMLCanvasElement, {
    drag: (dx, dy) => calls.push(['drag', dx, dy]),
    pan: (dx, dy) => calls.push(['pan', dx, dy]),
    zoom: (factor) => calls.push(['zoom', factor]),
    point: () => {},
  });
  const send = (type: 'down' | 'move' | 'up', pointerId: number, clientX: number, buttons = 1): void => {
    const details = { pointerId, isPrimary: pointerId === 1, clientX, clientY: 0, buttons };
    (type === 'down' ? canvas : page).dispatchEvent(Object.assign(new Event(`pointer${type}`), details));
  };
  return { input, calls, send };
}

describe('camera input', () => {
  it('ignores the wobble of a click, and turns for a drag until it is let go', () => {
    const { calls, send } = setUp();
    send('down', 1, 100);
    send('move', 1, 103);
    expect(calls).toEqual([]);
    send('move', 1, 120);
    send('up', 1, 120);
    send('move', 1, 200, 0);
    expect(calls).toEqual([['drag', 20, 0]]);
  });

  it('pans with the right button', () => {
    const { calls, send } = setUp();
    send('down', 1, 100, 2);
    send('move', 1, 130, 2);
    expect(calls).toEqual([['pan', 30, 0]]);
  });

  it('moves in by half when two fingers spread to twice as far apart', () => {
    const { calls, send } = setUp();
    send('down', 1, 100);
    send('down', 2, 200);
    send('move', 2, 300);
    expect(calls).toEqual([
      ['zoom', 0.5],
      ['pan', 50, 0],
    ]);
  });

  it('does nothing while turned off', () => {
    const { input, calls, send } = setUp();
    input.enabled = false;
    send('down', 1, 100);
    send('move', 1, 200);
    expect(calls).toEqual([]);
  });
});
