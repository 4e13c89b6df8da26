import { hash } from '../noise.js';
import { plan } from './plan.js';
import { paint, shade, type Shapes } from '../shapes.js';

const hedge = paint('#55914f');
const thickness = 0.9;
const height = 1.6;

/** In the plan, `-` and `|` are lengths of hedge and `+` is where they meet. */
export function addMaze(shapes: Shapes): void {
  const { west, north, pitch, plan: rows } = plan.maze;
  rows.forEach((row, j) => {
    row.split('').forEach((symbol, i) => {
      if (symbol === ' ') return;
      const [x, z] = [west + (i * pitch) / 2, north + (j * pitch) / 2];
      const post = symbol === '+' ? 0.04 : 0;
      const halfX = (symbol === '-' ? pitch : thickness) / 2 + post;
      const halfZ = (symbol === '|' ? pitch : thickness) / 2 + post;
      const top = height + post * 5 + 0.08 * hash(i, j);
      shapes.box([x - halfX, -0.1, z - halfZ], [x + halfX, top, z + halfZ], shade(hedge, 0.9 + 0.2 * hash(j, i)), 0.12);
    });
  });
}
