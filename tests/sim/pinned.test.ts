// A change that only reshapes code leaves these hashes alone. One that is meant to change a hunt updates them with
// `npx vitest run pinned -u`, in a commit that says why.
import { expect, test } from 'vitest';
import { Random } from '../../src/sim/random.js';
import { randomCommand, stateHash } from '../support/chaos.js';
import { withSession } from '../support/world.js';

const after = (seconds, setUp) => withSession(setUp, (session) => (session.run(seconds), stateHash(session)));

test('the opening hunt', async () => {
  expect(await after(150, { seed: 1 })).toMatchInlineSnapshot(`"b73e800a5ff380f2"`);
});

test('the plain rule', async () => {
  expect(await after(60, { seed: 2, settings: { strategy: 'gradient' } })).toMatchInlineSnapshot(`"4e8b788dd7a441e5"`);
});

test('a carcass upwind', async () => {
  expect(await after(30, { scenario: 'downwind' })).toMatchInlineSnapshot(`"002382217eaaf230"`);
});

test("a crowd that fills Detour's path queue", async () => {
  expect(await after(5, { scenario: 'stampede' })).toMatchInlineSnapshot(`"acc1c2849f61b277"`);
});

test('a hunt with a random command every second', async () => {
  const random = new Random(4);
  const hash = await withSession({ scenario: 'anywhere', seed: 3 }, (session) => {
    for (let second = 0; second < 90; second++) {
      session.send(randomCommand(session.view, random, 12));
      session.run(1);
    }
    return stateHash(session);
  });
  expect(hash).toMatchInlineSnapshot(`"ffca18d6569b883a"`);
});
