// A change that only reshapes code leaves these hashes alone. One that is meant to change a hunt updates them with
// `npx vitest run pinned -u`, in a commit that says why.
import { expect, test } from 'vitest';
import { Random } from '../../src/sim/random.js';
import { randomCommand, stateHash } from '../support/chaos.js';
import { withWorld } from '../support/world.js';

const after = (seconds, setUp) => withWorld(setUp, (world) => (world.run(seconds), stateHash(world)));

test('the opening hunt', () => {
  expect(after(150, { seed: 1 })).toMatchInlineSnapshot(`"89d5a07ef13463d7"`);
});

test('the plain rule', () => {
  expect(after(60, { seed: 2, settings: { strategy: 'gradient' } })).toMatchInlineSnapshot(`"351357dc3fc7de1f"`);
});

test('a carcass upwind', () => {
  expect(after(30, { scenario: 'downwind' })).toMatchInlineSnapshot(`"32f06691c78844ee"`);
});

test("a crowd that fills Detour's path queue", () => {
  expect(after(5, { scenario: 'stampede' })).toMatchInlineSnapshot(`"67ac4c7b623a9f50"`);
});

test('a hunt with a random command every second', () => {
  const random = new Random(4);
  const hash = withWorld({ scenario: 'anywhere', seed: 3 }, (world) => {
    for (let second = 0; second < 90; second++) {
      world.send(randomCommand(world, random, 12));
      world.run(1);
    }
    return stateHash(world);
  });
  expect(hash).toMatchInlineSnapshot(`"bf20119f8eaeff3e"`);
});
