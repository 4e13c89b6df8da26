import { graphFromPolygons } from 'navscent';

/** Square cells; the cell in column x and row z has the ref `z * width + x`. */
export function gridSoup(width, depth, size = 1) {
  const positions = [];
  const polygons = [];
  for (let z = 0; z <= depth; z++) for (let x = 0; x <= width; x++) positions.push(x * size, 0, z * size);
  for (let z = 0; z < depth; z++) {
    for (let x = 0; x < width; x++) {
      const corner = z * (width + 1) + x;
      polygons.push([corner, corner + width + 1, corner + width + 2, corner + 1]);
    }
  }
  return { positions, polygons };
}

/** `areaIdAt(x, z)` is optional. */
export function grid(width, depth, size = 1, areaIdAt = undefined) {
  const { positions, polygons } = gridSoup(width, depth, size);
  const areaIds = areaIdAt && polygons.map((_, ref) => areaIdAt(ref % width, Math.floor(ref / width)));
  return graphFromPolygons(positions, polygons, { areaIds });
}

/** Strength × area, over the whole field. */
export function total(field, scent) {
  let sum = 0;
  for (const ref of field.graph.refs) sum += field.strength(ref, scent) * field.graph.area(ref);
  return sum;
}

export function allRecords(field) {
  return Array.from(field.graph.refs, (ref) => field.records(ref));
}

/** The arguments of `graphFromPolygons` for level rectangles, each `[minX, minZ, maxX, maxZ, y = 0]`. */
export function rectangles(list) {
  return [
    list.flatMap(([x0, z0, x1, z1, y = 0]) => [x0, y, z0, x0, y, z1, x1, y, z1, x1, y, z0]),
    list.map((_, ref) => [0, 1, 2, 3].map((corner) => ref * 4 + corner)),
  ];
}
