import { Area, type AreaVolume, type Gate } from '../level.js';
import { fillSolid, paleStone, stone, timber, volumeOver } from './masonry.js';
import { hash } from '../noise.js';
import { plan } from './plan.js';
import { paint, shade, type Paint, type Shapes } from '../shapes.js';
import type { Vec3 } from '../vector.js';

const { yard, barn, house } = plan;
export const yardHeight = 0.06;
export const barnRed = paint('#a8483a');
export const plaster = paint('#dccbab');
const hay = paint('#cfa94f');
const planks = paint('#a07c50');
const wallHeight = 1.4;

/** Metres along the barn's south wall and east wall. */
export const barnDoors = { south: [-1, 3.6], east: [-34, -30.8], height: 3.4 } as const;

export const loftSpot: Vec3 = [barn.west + barn.loftWidth / 2, barn.loftHeight, (barn.north + barn.south) / 2];

type Side = 'north' | 'south' | 'west' | 'east';
const runsEastWest = (side: string): boolean => side === 'north' || side === 'south';

/** A point given by metres along one of the yard's walls, and across it. */
function onWall(side: string, along: number, y: number, across = 0): Vec3 {
  const line = yard[side as Side] + across;
  return runsEastWest(side) ? [along, y, line] : [line, y, along];
}

export function farmGates(): Gate[] {
  return yard.gates.map(({ name, side, at }) => {
    const [from, to] = [-0.5, 0.5].map((end) => {
      const [x, y, z] = onWall(side, at + end * yard.gateWidth, yardHeight);
      return { x, y, z };
    });
    return { name, from, to };
  });
}

export function farmVolumes(): AreaVolume[] {
  const gateways = yard.gates.map(({ side, at }) => {
    const [west, , north] = onWall(side, at - yard.gateWidth / 2 - 0.3, 0, -0.5);
    const [east, , south] = onWall(side, at + yard.gateWidth / 2 + 0.3, 0, 0.5);
    return volumeOver(Area.gate, { west, east, north, south }, -1, 1);
  });
  return [volumeOver(Area.stone, yard, -1, 1), volumeOver(Area.roofed, barn, -1, barn.eaves), ...gateways];
}

function addYardWall(shapes: Shapes, side: Side): void {
  const ends = runsEastWest(side) ? [yard.west, yard.east] : [yard.north, yard.south];
  const gaps = yard.gates
    .filter((gate) => gate.side === side)
    .flatMap(({ at }) => [at - yard.gateWidth / 2 - 0.4, at + yard.gateWidth / 2 + 0.4]);
  const posts = [ends[0], ...gaps, ends[1]];
  for (let run = 0; run < posts.length; run += 2) {
    const count = Math.round((posts[run + 1] - posts[run]) / 1.5);
    const step = (posts[run + 1] - posts[run]) / count;
    for (let i = 0; i < count; i++) {
      const from = posts[run] + i * step;
      const chance = hash(Math.round(from * 3), yard[side]);
      const top = onWall(side, from + step, wallHeight - 0.14 * chance, 0.28);
      shapes.box(onWall(side, from, -0.1, -0.28), top, shade(stone, 0.85 + 0.2 * chance));
    }
  }
  for (const along of runsEastWest(side) ? posts : gaps) {
    shapes.box(onWall(side, along - 0.4, -0.1, -0.4), onWall(side, along + 0.4, 1.9, 0.4), paleStone, 0.05);
  }
}

/** Upright boards, with a doorway left between two distances along them. */
function addBoardedWall(shapes: Shapes, side: Side, door: readonly number[] = []): void {
  const [start, end] = runsEastWest(side) ? [barn.west, barn.east] : [barn.north, barn.south];
  const at = (along: number, y: number, across: number): Vec3 =>
    runsEastWest(side) ? [along, y, barn[side] + across] : [barn[side] + across, y, along];
  const stops = [start, ...door, end];
  for (let run = 0; run < stops.length - 1; run++) {
    const count = Math.round((stops[run + 1] - stops[run]) / 0.9);
    const step = (stops[run + 1] - stops[run]) / count;
    for (let i = 0; i < count; i++) {
      const from = stops[run] + i * step;
      const colour = shade(barnRed, 0.88 + 0.18 * hash(i, run));
      shapes.box(at(from, run === 1 ? barnDoors.height : 0, -0.15), at(from + step, barn.eaves, 0.15), colour);
    }
  }
}

function addBale(shapes: Shapes, [x, y, z]: Vec3, colour: Paint): void {
  shapes.box([x - 0.65, y, z - 0.45], [x + 0.65, y + 0.85, z + 0.45], colour, 0.06);
}

function addBarn(shapes: Shapes): void {
  addBoardedWall(shapes, 'north');
  addBoardedWall(shapes, 'west');
  addBoardedWall(shapes, 'south', barnDoors.south);
  addBoardedWall(shapes, 'east', barnDoors.east);
  const edge = barn.west + barn.loftWidth;
  const rampSide = barn.north + 2.9;
  const floor = barn.loftHeight;
  shapes.box([barn.west, floor - 0.2, barn.north], [edge, floor, barn.south], planks);
  const rung = (share: number): Vec3[] => {
    const [x, y] = [edge + share * 7, floor * (1 - share) + yardHeight * share];
    return [
      [x, y - 0.2, barn.north],
      [x, y, barn.north],
      [x, y, rampSide],
      [x, y - 0.2, rampSide],
    ];
  };
  shapes.loft(
    Array.from({ length: 11 }, (_, i) => rung(i / 10)),
    (band) => shade(planks, band % 2 ? 0.9 : 1),
  );
  shapes.beam([edge, floor + 0.8, rampSide], [edge, floor + 0.8, barn.south], 0.12, timber);
  for (const z of [rampSide + 0.1, barn.south - 0.3]) shapes.beam([edge, 0, z], [edge, floor + 0.9, z], 0.22, timber);
  addBale(shapes, [barn.west + 0.9, floor, barn.south - 0.7], hay);
  addBale(shapes, [barn.west + 0.9, floor, barn.north + 0.7], shade(hay, 0.9));
}

export function addFarm(shapes: Shapes): void {
  shapes.box([yard.west, -0.1, yard.north], [yard.east, yardHeight, yard.south], paint('#74766e'));
  for (const side of ['north', 'south', 'west', 'east'] as const) addYardWall(shapes, side);
  for (const [x, z] of yard.bales) addBale(shapes, [x, yardHeight, z], hay);
  addBarn(shapes);
  shapes.box([house.west, 0, house.north], [house.east, house.eaves, house.south], plaster);
  // Joists under the roof, so that the ceiling is not taken for a floor.
  const ridge = (house.north + house.south) / 2;
  for (let z = house.north + 0.8; z < house.south - 0.5; z += 0.8) {
    const height = 0.75 * (house.south - ridge - Math.abs(z - ridge));
    shapes.box([house.west + 0.2, house.eaves, z - 0.05], [house.east - 0.2, house.eaves + height, z + 0.05], timber);
  }
  fillSolid(shapes, house, house.eaves);
}
