import type { Mesh } from './mesh.js';

export interface Box {
  minX: number;
  minZ: number;
  maxX: number;
  maxZ: number;
}

export function boxOf({ cornerStart, cornerVertex, vertices }: Mesh, polygon: number, last = polygon): Box {
  const box = { minX: Infinity, minZ: Infinity, maxX: -Infinity, maxZ: -Infinity };
  for (let corner = cornerStart[polygon]; corner < cornerStart[last + 1]; corner++) {
    const at = cornerVertex[corner] * 3;
    box.minX = Math.min(box.minX, vertices[at]);
    box.maxX = Math.max(box.maxX, vertices[at]);
    box.minZ = Math.min(box.minZ, vertices[at + 2]);
    box.maxZ = Math.max(box.maxZ, vertices[at + 2]);
  }
  return box;
}

/** Buckets polygons by where they lie seen from above, at about four to a cell. */
export class PolygonGrid {
  private readonly bounds: Box;
  private readonly cellSize: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly cellStart: Uint32Array;
  private readonly cellPolygon: Uint32Array;

  constructor(mesh: Mesh) {
    this.bounds = mesh.size > 0 ? boxOf(mesh, 0, mesh.size - 1) : { minX: 0, minZ: 0, maxX: 0, maxZ: 0 };
    const width = this.bounds.maxX - this.bounds.minX;
    const depth = this.bounds.maxZ - this.bounds.minZ;
    const cells = mesh.size / 4 + 1;
    this.cellSize = Math.max(Math.sqrt((width * depth) / cells), width / cells, depth / cells, 1e-3);
    this.columns = Math.floor(width / this.cellSize) + 1;
    this.rows = Math.floor(depth / this.cellSize) + 1;

    const start = (this.cellStart = new Uint32Array(this.columns * this.rows + 1));
    for (let polygon = 0; polygon < mesh.size; polygon++) this.eachCell(boxOf(mesh, polygon), (cell) => start[cell]++);
    for (let cell = 1; cell < start.length; cell++) start[cell] += start[cell - 1];
    this.cellPolygon = new Uint32Array(start[start.length - 1]);
    for (let polygon = 0; polygon < mesh.size; polygon++) {
      this.eachCell(boxOf(mesh, polygon), (cell) => (this.cellPolygon[--start[cell]] = polygon));
    }
  }

  /** Every polygon that may touch the box, and some that do not. */
  near(box: Box): Set<number> {
    const found = new Set<number>();
    this.eachCell(box, (cell) => {
      for (let at = this.cellStart[cell]; at < this.cellStart[cell + 1]; at++) found.add(this.cellPolygon[at]);
    });
    return found;
  }

  private eachCell(box: Box, visit: (cell: number) => void): void {
    const { bounds, cellSize } = this;
    const firstColumn = Math.max(0, Math.floor((box.minX - bounds.minX) / cellSize));
    const lastColumn = Math.min(this.columns - 1, Math.floor((box.maxX - bounds.minX) / cellSize));
    const lastRow = Math.min(this.rows - 1, Math.floor((box.maxZ - bounds.minZ) / cellSize));
    for (let row = Math.max(0, Math.floor((box.minZ - bounds.minZ) / cellSize)); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) visit(row * this.columns + column);
    }
  }
}
