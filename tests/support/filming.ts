import { Director } from '../../src/demo/render/camera/director.js';
import { Lens } from '../../src/demo/render/camera/lens.js';
import { boundsOfHunt } from '../../src/demo/render/hunting-ground.js';
import { LevelPicker } from '../../src/demo/render/level-picker.js';

export const screenOf = (width, height, top, right, bottom, left) => ({
  width,
  height,
  inset: { top, right, bottom, left },
});
export const DESKTOP = screenOf(1366, 768, 0, 0, 64, 0);
export const PHONE = screenOf(390, 664, 54, 0, 104, 0);
export const FRAME = 0.1;

/** A camera on a session's world, as the stage has it. */
export class Filming {
  readonly level: LevelPicker;
  readonly director: Director;

  constructor(
    private readonly session,
    readonly screen,
    readonly view,
  ) {
    this.level = new LevelPicker(session.ground.level.triangles);
    this.director = new Director(boundsOfHunt(session.view), this.level, 1);
  }

  get lens() {
    return new Lens(this.director.orbit, this.screen);
  }

  get seesStar() {
    return this.lens.outwards(this.director.star.position) < 1;
  }

  /** Follows a world that has been moved on by a frame. */
  update() {
    const view = { camera: 'follow', cutHeight: Infinity, ...this.view };
    this.director.update(this.session.view, view, this.screen, 1, FRAME);
  }

  run(seconds, after = (_lens, _star): unknown => undefined, before = () => {}) {
    for (let frame = 0; frame < Math.round(seconds / FRAME); frame++) {
      before();
      this.session.run(FRAME);
      this.update();
      after(this.lens, this.director.star);
    }
  }
}
