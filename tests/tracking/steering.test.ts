import { ScentField } from 'navscent';
import { graphFromNavMesh } from 'navscent/recast';
import { init } from 'recast-navigation';
import { expect, test } from 'vitest';
import { leftness, lerp } from '../../src/library/scent/point.js';
import { Random } from '../../src/demo/sim/basics/random.js';
import { steerAlong } from '../../src/library/tracking/steering.js';
import { mainland, ruins, stockNavMesh } from '../support/meshes.js';

await init();

test.each(['solo', 'tiled'])('even from a corner, the way to steer leaves by the first portal: %s mesh', (kind) => {
  const random = new Random(3);
  const graph = graphFromNavMesh(stockNavMesh(ruins(random), kind));
  const { view } = new ScentField(graph);
  const { search } = view;
  const refs = mainland(graph);
  const astray = [];
  for (let trip = 0; trip < 3000; trip++) {
    const ref = random.pick(refs);
    const [here, goal] = [ref, random.pick(refs)].map((one) => view.polygonOf(one));
    if (here === goal) continue;
    const position = lerp(random.pick(graph.corners(ref)), graph.centre(ref), random.between(0.01, 0.1));
    search.spread(here, { radius: Infinity, passes: () => true, visit: (polygon) => polygon === goal });
    const route = search.routeTo(goal);
    const point = steerAlong(view, here, position, route, view.centreOf(goal));
    const { left, right } = view.portalOf(here, route[0]);
    if (leftness(position, left, point) > 0 || leftness(position, right, point) < 0) astray.push({ position, point });
  }
  expect(astray).toEqual([]);
});
