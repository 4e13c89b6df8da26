import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { ScentField, type FieldOptions } from 'navscent';
import { ScentOverlay, type ScentOverlayOptions } from 'navscent/babylon';
import { graphFromNavMesh, syncTiles } from 'navscent/recast';
import { init } from 'recast-navigation';
import { afterEach, describe, expect, it } from 'vitest';
import { boxes } from '../support/meshes.js';
import { tiledGround } from '../support/tiles.js';
import { gridGraph } from './grid.js';

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;

const BYTES_PER_POLYGON = 32;
const colours: Record<string, string> = { fox: '#ff8000', hare: '#00ff00', decoy: '#8000ff' };
let engine: NullEngine;

afterEach(() => engine.dispose());

/** An overlay on a 30 × 30 grid, with a stand-in for the GPU that knows only what was uploaded. */
function setUp(fieldOptions: Partial<FieldOptions> = {}, options: ScentOverlayOptions = {}) {
  engine = new NullEngine();
  const scene = new Scene(engine);
  scene.activeCamera = new FreeCamera('camera', new Vector3(0, 50, 0), scene);
  const textures = new Map<object, Float32Array>();
  engine.updateTextureData = (texture, data, column, row, width) => {
    expect(column + width).toBeLessThanOrEqual(texture.width);
    if (!textures.has(texture)) textures.set(texture, new Float32Array(texture.width * texture.height * 4));
    textures.get(texture)!.set(data as Float32Array, (row * texture.width + column) * 4);
  };
  const field = new ScentField(gridGraph(30), { halfLife: 10, ...fieldOptions });
  const overlay = new ScentOverlay(scene, field, { colour: (scent) => colours[scent], ...options });

  const render = (): number => {
    const before = overlay.uploadedBytes;
    scene.render();
    return (overlay.uploadedBytes - before) / BYTES_PER_POLYGON;
  };
  const drawn = (ref: number, layer = 0) => {
    render();
    const material = overlay.mesh.material!;
    const texels = textures.get(material.getActiveTextures()[0].getInternalTexture()!);
    const [level, rgb, ground, prominence] = texels?.subarray(ref * 8 + layer * 4) ?? [];
    if (!prominence) return undefined;
    const { exponents } = (material as unknown as { _vectors4Arrays: Record<string, number[]> })._vectors4Arrays;
    const scent = Object.keys(colours).find((name) => Number.parseInt(colours[name].slice(1), 16) === rgb);
    return { scent, strength: Math.exp(level - exponents[ground]), masked: prominence < 0, prominence };
  };
  return { scene, field, overlay, render, drawn };
}

describe('ScentOverlay', () => {
  it('uploads just the polygons that changed', () => {
    const { field, render } = setUp();
    expect(render()).toBe(0);
    for (const ref of [3, 255, 256, 800]) field.deposit(ref, 'fox', 1);
    expect(render()).toBe(4);
    expect(render()).toBe(0);
  });

  it('shows decay, and a change of its rate, without uploading', () => {
    const { field, render, drawn } = setUp();
    field.deposit(700, 'fox', 1);
    render();
    field.advance(10);
    field.configure({ halfLife: 5 });
    field.advance(10);
    expect(render()).toBe(0);
    expect(drawn(700)?.strength).toBeCloseTo(1 / 8, 5);
  });

  it('shows each scent decaying at its own rate, and a lasting one coming to the top', () => {
    const { field, render, drawn } = setUp({ scents: { hare: { halfLife: 100 } } });
    field.deposit(700, 'hare', 1);
    render();
    field.advance(100);
    expect([render(), drawn(700)?.strength]).toEqual([0, expect.closeTo(0.5, 4)]);
    field.deposit(700, 'fox', 2);
    expect(drawn(700)?.scent).toBe('fox');
    field.advance(40);
    expect([drawn(700)?.scent, drawn(700, 1)?.strength]).toEqual(['hare', expect.closeTo(1 / 8, 4)]);
  });

  it('keeps its precision after a month of decay', () => {
    const { field, render, drawn } = setUp({ halfLife: 1 });
    render();
    field.advance(30 * 86_400);
    field.deposit(5, 'fox', 0.7);
    expect(drawn(5)?.strength).toBeCloseTo(0.7, 3);
  });

  it('follows diffusion and erasing', () => {
    const { field, drawn } = setUp({ diffusion: 0.5, halfLife: Infinity });
    field.deposit(465, 'fox', 1);
    expect(drawn(466)).toBeUndefined();
    field.advance(3);
    expect(drawn(466)?.scent).toBe('fox');
    expect(drawn(466)!.prominence).toBeLessThan(drawn(465)!.prominence);
    field.erase(466);
    expect(drawn(466)).toBeUndefined();
  });

  it('marks a masked scent for as long as masking is on and counts for the nose', () => {
    const { field, overlay, drawn } = setUp({ maskingRatio: 0.02 });
    field.deposit(9, 'fox', 1);
    field.deposit(9, 'decoy', 500);
    expect(drawn(9)).toMatchObject({ scent: 'decoy', masked: false });
    expect(drawn(9, 1)).toMatchObject({ scent: 'fox', masked: true });
    overlay.configure({ ignore: ['decoy'] });
    expect(drawn(9, 1)?.masked).toBe(false);
    overlay.configure({ ignore: undefined });
    expect(drawn(9, 1)?.masked).toBe(true);
    field.configure({ maskingRatio: 0 });
    expect(drawn(9, 1)?.masked).toBe(false);
  });

  it('draws only the chosen scents and polygons', () => {
    const { field, overlay, render, drawn } = setUp();
    for (const ref of [1, 100]) {
      field.deposit(ref, 'fox', 1);
      field.deposit(ref, 'hare', 2);
    }
    expect(drawn(1)?.scent).toBe('hare');
    overlay.configure({ scents: ['fox'], polygons: [100] });
    expect([drawn(1), drawn(100)?.scent, drawn(100, 1)]).toEqual([undefined, 'fox', undefined]);
    overlay.configure({ scents: ['fox'], polygons: [100], outlined: 1 });
    expect(render()).toBe(0);
    overlay.configure({ polygons: [1, undefined] });
    expect([drawn(1)?.scent, drawn(100)]).toEqual(['fox', undefined]);
  });

  it('lets a weaker scent lead over one in the background', () => {
    const { field, drawn } = setUp({}, { prominence: (scent) => (scent === 'hare' ? 0.4 : 1) });
    field.deposit(1, 'fox', 0.2);
    field.deposit(1, 'hare', 1);
    expect(drawn(1)?.scent).toBe('fox');
  });

  it('follows a remap and a new field, and leaves nothing behind', () => {
    const { scene, field, overlay, render, drawn } = setUp();
    field.deposit(31, 'fox', 1);
    render();
    field.remap(gridGraph(10));
    expect([drawn(11)?.scent, drawn(31)]).toEqual(['fox', undefined]);
    expect(overlay.mesh.getTotalIndices()).toBe(100 * 8 * 3);

    overlay.field = new ScentField(field.graph);
    overlay.field.deposit(2, 'hare', 1);
    expect([drawn(11), drawn(2)?.scent]).toEqual([undefined, 'hare']);
    expect([scene.textures.length, scene.geometries.length]).toEqual([1, 1]);

    overlay.dispose();
    overlay.field.deposit(3, 'hare', 1);
    expect(render()).toBe(0);
    expect([...scene.meshes, ...scene.materials, ...scene.textures, ...scene.geometries]).toHaveLength(0);
  });

  it('uploads only the tile that changed, and the rim of those beside it', async () => {
    await init();
    const ground = tiledGround(boxes([[0, -1, 0, 96, 0, 96]]));
    const { field, overlay, render, drawn } = setUp();
    field.remap(graphFromNavMesh(ground.navMesh, { cellSize: 2 }));
    let floats = 0;
    engine.updateDynamicVertexBuffer = (_, data) => void (floats += (data as Float32Array).length);
    const spot = { x: 43, y: 0, z: 43 };
    field.emit(spot, 'fox', 1);
    // The first change gives the field a graph of its own.
    for (const x of [20, 46]) {
      ground.addBarrel({ x, y: 0, z: 45 });
      syncTiles(field, ground.navMesh);
      floats = 0;
      if (x === 20) render();
    }
    const shares = [render() / field.graph.size, floats / overlay.mesh.getVertexBuffer('position').getData().length];
    expect(shares).toSatisfy((both) => Math.min(...both) > 0 && Math.max(...both) < 0.04);
    expect(drawn(field.graph.polygonOf(field.graph.locate(spot)))?.scent).toBe('fox');
  });

  it('refuses a bad range and keeps the old one', () => {
    const { overlay } = setUp({}, { range: { faintest: 0.1, strongest: 10 } });
    expect(() => overlay.configure({ range: { faintest: 0, strongest: 1 } })).toThrow(/faintest.*0 and 1/);
    expect(overlay.style.range).toEqual({ faintest: 0.1, strongest: 10 });
  });
});
