import { graphFromPolygons, type ScentGraph } from 'navscent';

/** Squares of 2 m from the origin; the ref of the one in a column and row is `row × side + column`. */
export function gridGraph(side: number): ScentGraph {
  const positions = Array.from({ length: (side + 1) ** 2 }, (_, i) => [
    2 * (i % (side + 1)),
    0,
    2 * Math.floor(i / (side + 1)),
  ]);
  const polygons = Array.from({ length: side * side }, (_, ref) => {
    const corner = ref + Math.floor(ref / side);
    return [corner, corner + side + 1, corner + side + 2, corner + 1];
  });
  return graphFromPolygons(positions.flat(), polygons);
}
