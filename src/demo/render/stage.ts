import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { Scene } from '@babylonjs/core/scene.js';
import type { Point } from 'navscent';
import { sizeOf } from '../level/bounds.js';
import { defaultBuildSettings } from '../level/build-settings.js';
import { isCountryside } from '../level/countryside/index.js';
import type { Ground } from '../level/ground.js';
import type { WorldView } from '../sim/view.js';
import { Atmosphere } from './atmosphere.js';
import { aimCamera, makeCamera } from './camera/aim-camera.js';
import { CameraInput } from './camera/camera-input.js';
import { Director } from './camera/director.js';
import { Lens, type Inset } from './camera/lens.js';
import { addAnimalSigns } from './effects/animal-signs.js';
import { addBadges } from './effects/badges.js';
import { addEventBursts } from './effects/event-bursts.js';
import { Guesses } from './effects/guesses.js';
import { addMapSigns } from './effects/map-signs.js';
import { isSeenBy, Nose } from './effects/nose.js';
import { addOutlook } from './effects/outlook.js';
import { addPrints } from './effects/prints.js';
import { addSourceSigns } from './effects/source-signs.js';
import { Sprites, type SpriteLayers } from './effects/sprites.js';
import { addFutures, addRoute, addTracks } from './effects/tracks.js';
import { Weather } from './effects/weather.js';
import { explanationOf, noseOf } from './explanation.js';
import { Animals } from './figures/animals.js';
import { blendedPosition, placeAnimals, readableScale } from './figures/place-animals.js';
import { Things } from './figures/things.js';
import { easing, type Alternatives, type Frame } from './frame.js';
import { boundsOfHunt } from './hunting-ground.js';
import { LevelPicker } from './level-picker.js';
import { addPolygonSigns } from './navmesh/polygon-signs.js';
import { nothingPicked, pickAt } from './picking.js';
import { dressedCountryside } from './scenery/dressed-countryside.js';
import { Tints } from './scenery/tints.js';
import { plainLevel } from './scenery/plain-level.js';
import type { Scenery } from './scenery/scenery.js';
import { makeSky } from './scenery/sky.js';
import { ScentLayer } from './scent-layer.js';
import type { Pick, ViewOptions } from './stage-api.js';

/** Denser screens than this gain nothing that the eye can see. */
const RESOLUTION = { pixelRatio: 2, pixels: 5e6 };
/** Seconds after which ambient motion starts over, before 32-bit floats make it stutter. */
const CLOCK_PERIOD = 3600;
/** How far the land is drawn, in spans of the hunting ground. */
const HORIZON = 7;
/** Radians. No land lies round a user's level, so it is filmed from higher up, or the picture would be mostly void. */
const STEEPER = 0.17;
/** How far the scenery is dimmed under the navmesh and at a check, and the scent at a check. */
const DIMMED = { navmesh: 0.74, guess: 0.12, scent: 0.3 };

/** What is kept for one ground. */
interface Setting {
  readonly ground: Ground;
  readonly scenery: Scenery;
  readonly scent: ScentLayer;
  readonly picker: LevelPicker;
  readonly director: Director;
  /** Metres across the hunting ground. */
  readonly span: number;
  /** Its lowest height. */
  readonly floor: number;
  readonly unit: number;
}

/** The 3D picture of a hunt. It has no loop of its own, and never changes the world. Places on it are in CSS pixels. */
export class Stage {
  /** While the browser has taken the WebGL context away, nothing is drawn. */
  contextLost = false;
  onContextChange: () => void = () => {};
  readonly input: CameraInput;

  private readonly engine: Engine;
  private readonly scene: Scene;
  private readonly camera: TargetCamera;
  private readonly atmosphere: Atmosphere;
  private readonly animals: Animals;
  private readonly things: Things;
  private readonly sprites: SpriteLayers;
  private readonly nose = new Nose();
  private readonly guesses: Guesses;
  private readonly weather: Weather;
  private readonly tints: Tints;
  private setting: Setting;
  private last: { frame: Frame; time: number } | undefined;
  /** On its way to the view's. */
  private inset: Inset | undefined;
  private clock = 0;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly view: ViewOptions,
    ground: Ground,
    world: WorldView,
  ) {
    this.engine = new Engine(canvas, true, { alpha: false, stencil: false });
    // The shaders are small, and compiling them at once means that the first frame is complete.
    this.engine.getCaps().parallelShaderCompile = undefined;
    const noteContext = (lost: boolean): void => {
      this.contextLost = lost;
      this.onContextChange();
    };
    this.engine.onContextLostObservable.add(() => noteContext(true));
    this.engine.onContextRestoredObservable.add(() => noteContext(false));
    this.scene = new Scene(this.engine);
    this.scene.useRightHandedSystem = true;
    this.scene.detachControl();
    this.camera = makeCamera(this.scene);
    this.input = new CameraInput(canvas, {
      drag: (dx, dy) => this.director.drag(dx, dy, this.lens),
      pan: (dx, dy) => this.director.pan(dx, dy, this.lens),
      zoom: (factor) => this.director.zoom(factor),
      point: (at) => this.director.point(at),
    });

    const atmosphere = new Atmosphere(this.scene);
    this.atmosphere = atmosphere;
    makeSky(atmosphere);
    this.animals = new Animals(atmosphere);
    this.things = new Things(atmosphere);
    this.sprites = { ground: new Sprites(atmosphere, 'ground'), air: new Sprites(atmosphere, 'air') };
    this.guesses = new Guesses(atmosphere.pools);
    this.weather = new Weather(atmosphere);
    this.tints = new Tints(atmosphere);
    this.setting = this.settingFor(ground, world);
  }

  get director(): Director {
    return this.setting.director;
  }

  get lens(): Lens {
    const [width, height] = [this.canvas.clientWidth || 1, this.canvas.clientHeight || 1];
    return new Lens(this.director.orbit, { width, height, inset: this.inset ?? this.view.inset });
  }

  /** Radians, `atan2(dx, dz)` of the direction on the ground that is up on screen. */
  get forward(): number {
    return this.director.orbit.yaw + Math.PI;
  }

  /** Of the last frame. */
  get drawCalls(): number {
    return this.engine._drawCalls.current;
  }

  /** The id of the animal that the camera keeps to, and times life size that animals are drawn. */
  get subject(): { star: number | undefined; scale: number | undefined } {
    return { star: this.director.star?.id, scale: this.last?.frame.scale };
  }

  /** Counts of what the scene holds, for finding leaks. */
  get resources(): { meshes: number; materials: number; textures: number; geometries: number } {
    const { meshes, materials, geometries } = this.scene;
    const textures = this.engine.getLoadedTexturesCache().length;
    return { meshes: meshes.length, materials: materials.length, textures, geometries: geometries.length };
  }

  /** Shows a level. Worlds drawn from now on must be on this ground. */
  setGround(ground: Ground, world: WorldView): void {
    if (ground === this.setting.ground) return;
    this.setting.scent.dispose();
    for (const mesh of this.setting.scenery.meshes) mesh.dispose(false, true);
    this.last = undefined;
    this.setting = this.settingFor(ground, world);
  }

  /** `blend` runs from 0 (the previous step) to 1 (the latest); `seconds` is real time since the last frame. */
  draw(world: WorldView, blend: number, seconds: number, others: Alternatives): void {
    const { setting, sprites } = this;
    const frame = this.nextFrame(world, others, blend, seconds, setting);
    if (this.contextLost) return;
    const lens = this.lens;
    this.fitCanvas();
    aimCamera(this.camera, lens, HORIZON * setting.span);
    this.guesses.draw(sprites, frame);
    this.setAtmosphere(frame, lens, setting);

    this.tints.draw(frame);
    setting.scent.draw(frame, 1 - DIMMED.scent * this.guesses.shown);
    setting.scenery.draw?.(frame, sprites);
    this.animals.draw(frame);
    this.things.draw(frame, setting.scenery.burrow);
    if (!frame.nose) addSourceSigns(sprites, frame);
    addAnimalSigns(sprites, frame);
    addEventBursts(sprites, frame);
    this.explain(frame);
    if (frame.explanation !== 'nose') addPolygonSigns(sprites.ground, frame, setting.picker);
    addBadges(sprites.air, frame);
    sprites.ground.flush();
    sprites.air.flush();
    this.weather.draw(frame, lens.distance);

    this.engine._drawCalls.fetchNewFrame();
    this.engine.beginFrame();
    this.scene.render();
    this.engine.endFrame();
  }

  pick(x: number, y: number): Pick {
    if (!this.last) return nothingPicked;
    return pickAt(x, y, this.lens, this.last.frame, this.setting.picker);
  }

  project(point: Point): { x: number; y: number } | undefined {
    return this.lens.project(point);
  }

  private settingFor(ground: Ground, world: WorldView): Setting {
    const { level, agentHeight } = ground;
    const bounds = boundsOfHunt(world);
    const unit = agentHeight / defaultBuildSettings.agentHeight;
    const scenery = isCountryside(level)
      ? dressedCountryside(this.atmosphere, level)
      : plainLevel(this.atmosphere, ground, world, bounds);
    const picker = new LevelPicker(level.triangles, scenery.isFaded);
    const scent = new ScentLayer(this.scene, level.triangles);
    const director = new Director(bounds, picker, unit, isCountryside(level) ? 0 : STEEPER);
    return {
      ground,
      scenery,
      scent,
      picker,
      director,
      span: Math.max(60 * unit, ...sizeOf(bounds)),
      floor: bounds.min[1],
      unit,
    };
  }

  private explain(frame: Frame): void {
    const { sprites } = this;
    if (frame.explanation === 'odds') addMapSigns(sprites, frame);
    if (frame.explanation === 'scent' || frame.explanation === 'guess') addPrints(sprites.ground, frame);
    if (frame.explanation === 'nose') this.nose.draw(sprites, frame);
    if (frame.explanation === 'route') addRoute(sprites.ground, frame);
    if (frame.explanation === 'route' && frame.world.kind.hasPlayer) addFutures(sprites.ground, frame);
    if (frame.explanation === 'outlook') addOutlook(sprites.ground, frame);
    if (frame.explanation === 'tracks') for (const add of [addFutures, addTracks]) add(sprites.ground, frame);
  }

  /** Moves the clock and the camera on, and places the animals. */
  private nextFrame(
    world: WorldView,
    others: Alternatives,
    blend: number,
    realSeconds: number,
    { unit, director, picker }: Setting,
  ): Frame {
    const { view, last } = this;
    // Easing keeps up with a world that is sped up or stepped by hand.
    const seconds = Math.max(
      realSeconds,
      world.time - (last?.frame.world === world ? last.time : world.score.startsAt),
    );
    if (!view.reducedMotion) this.clock = (this.clock + realSeconds) % CLOCK_PERIOD;
    const gliding = director.isHeld ? 0 : view.reducedMotion ? Infinity : seconds;
    const inset = (this.inset ??= { ...view.inset });
    for (const side of Object.keys(inset) as (keyof Inset)[])
      inset[side] += (view.inset[side] - inset[side]) * easing(3, gliding);
    director.update(world, view, this.lens.screen, blend, seconds);
    const [lens, { star }] = [this.lens, director];
    const nose = noseOf(world, view, star);
    const animals = placeAnimals(world, blend, view, lens, picker, unit);
    const frame: Frame = {
      world,
      view,
      nose,
      explanation: explanationOf(world, view, star, others.litFuture),
      animals: nose ? animals.filter(({ animal }) => isSeenBy(nose, animal, world)) : animals,
      followed: star && blendedPosition(star, blend),
      ...others,
      blend,
      seconds,
      clock: this.clock,
      unit,
      scale: readableScale(world, lens, unit),
      pixelAt: (point) => lens.pixelAt(point),
    };
    this.last = { frame, time: world.time };
    return frame;
  }

  private fitCanvas(): void {
    const { width, height } = this.lens.screen;
    const affordable = Math.max(1, Math.sqrt(RESOLUTION.pixels / (width * height)));
    const ratio = Math.min(devicePixelRatio, RESOLUTION.pixelRatio, affordable);
    this.engine.setSize(Math.ceil(width * ratio), Math.ceil(height * ratio));
  }

  private setAtmosphere({ world, clock, nose, seconds }: Frame, lens: Lens, { director, span, floor }: Setting): void {
    const { x, y, z } = director.orbit;
    const { weather, haze, focus } = this.atmosphere;
    weather.set(clock, world.settings.rain, world.wind.x, world.wind.z);
    const grey = haze.z + (Number(nose !== undefined) - haze.z) * easing(5, seconds || Infinity);
    haze.set(lens.distance, 1.5 * span, grey, floor);
    this.atmosphere.lens.set(
      1 / lens.focalLength,
      this.view.navmesh ? DIMMED.navmesh : DIMMED.guess * this.guesses.shown,
    );
    focus.set(x, y, z, Math.min(this.view.cutHeight, 1e6));
  }
}
