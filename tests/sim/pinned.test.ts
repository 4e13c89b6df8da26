// A change that only reshapes code leaves these hashes alone. One that is meant to change a hunt updates them with
// `npx vitest run pinned -u`, in a commit that says why.
import { expect, test } from 'vitest';
import { Random } from '../../src/sim/random.js';
import { randomCommand, stateHash } from '../support/chaos.js';
import { withSession } from '../support/world.js';

const after = (seconds, setUp) => withSession(setUp, (session) => (session.run(seconds), stateHash(session)));

test('the opening hunt', async () => {
  expect(await after(150, { seed: 1 })).toMatchInlineSnapshot(`"0ff3e46d40a6957f"`);
});

test('the plain rule', async () => {
  expect(await after(60, { seed: 2, settings: { strategy: 'gradient' } })).toMatchInlineSnapshot(`"a2c4bbc12063f952"`);
});

test('a carcass upwind', async () => {
  expect(await after(30, { scenario: 'downwind' })).toMatchInlineSnapshot(`"b185386cb1ed348e"`);
});

test("a crowd that fills Detour's path queue", async () => {
  expect(await after(5, { scenario: 'stampede' })).toMatchInlineSnapshot(`"27ff0a32ee739d2f"`);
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
  expect(hash).toMatchInlineSnapshot(`"0a6ddaa60c1f40f6"`);
});
