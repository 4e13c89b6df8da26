// A change that only reshapes code leaves these hashes alone. One that is meant to change a hunt updates them with
// `npx vitest run pinned -u`, in a commit that says why.
import { expect, test } from 'vitest';
import { Random } from '../../src/demo/sim/basics/random.js';
import { randomCommand, stateHash } from '../support/chaos.js';
import { withSession } from '../support/world.js';

const after = (seconds, setUp) => withSession(setUp, (session) => (session.run(seconds), stateHash(session)));

test('the opening hunt', async () => {
  expect(await after(150, { seed: 1 })).toMatchInlineSnapshot(`"32a727902c4f4918"`);
});

test('the plain rule', async () => {
  expect(await after(60, { seed: 2, settings: { strategy: 'gradient' } })).toMatchInlineSnapshot(`"9488a34f6a633287"`);
});

test('a carcass upwind', async () => {
  expect(await after(30, { scenario: 'downwind' })).toMatchInlineSnapshot(`"e82cbcb52d4a4066"`);
});

test("a crowd that fills Detour's path queue", async () => {
  expect(await after(5, { scenario: 'stampede' })).toMatchInlineSnapshot(`"faab8cb950e50dcb"`);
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
  expect(hash).toMatchInlineSnapshot(`"0908933d77f8b46f"`);
});
