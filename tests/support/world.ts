import { init } from 'recast-navigation';
import { buildGround } from '../../src/demo/level/build-ground.js';
import { countryside } from '../../src/demo/level/countryside/index.js';
import { findScenario, scenarioFrom, scenarios, trialScenarios } from '../../src/demo/sim/plans/scenarios.js';
import { Session } from '../../src/demo/sim/session/session.js';
import { World } from '../../src/demo/sim/world/world.js';

await init();
let built;
/** The countryside, built when it is first needed. */
export const country = () => (built ??= buildGround(countryside()));

export const scenario = (id) => findScenario(id, [...scenarios, ...trialScenarios]);
/** A drawn chase over the meadow, for tests that need to know where the trail lies: through garlic, and to a leap. */
export const meadowChase = scenarioFrom({
  ...scenario('hunt'),
  plan: {
    headStart: 22,
    timeLimit: 120,
    route: [
      [-24, 0, 33],
      [-15, 0, 36],
      [-7, 0, 31],
      [-7, 0, 22],
      [2, 0, 16],
      [12, 0, 19],
      [17, 0, 28],
      [26, 0, 26],
      [27, 0, 16],
      { at: [19, 0, 7], leaping: true, stay: 45 },
    ],
    afterwards: 'roams',
    others: [
      {
        species: 'hare',
        at: [-40, 0, 15],
        route: [
          [-30, 0, 12],
          [-22, 0, 9],
          [-12, 0, 8],
          [-2, 0, 6],
          [10, 0, 8],
          [20, 0, 7],
          [29, 0, 11],
          [38, 0, 14],
        ],
      },
      { species: 'deer', at: [-30, 0, 10] },
    ],
    hounds: [{ at: [-24, 0, 34] }],
    things: [{ kind: 'garlic', at: [-2, 0, 18], radius: 1, age: -22 }],
  },
});
export const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);
export const noTricks = {
  flees: false,
  wades: false,
  doublesBack: false,
  hides: false,
  joinsHerd: false,
  rolls: false,
  leaps: false,
  rollsInGarlic: false,
};

/** Makes a world, by default on the countryside, hands it to `use`, and gives the ground back. */
export function withWorld({ on = country, scenario: given = 'hunt', seed = 1, settings = {} }: any, use) {
  const world = World.open(on(), { scenario: typeof given === 'string' ? scenario(given) : given, seed, settings });
  try {
    return use(world);
  } finally {
    world.destroy();
  }
}

/** The same for a session, whose clock stands still unless `now` is given. */
export async function withSession(
  { on = country, scenario: given = 'hunt', seed = 1, now = () => 0, ...rest }: any,
  use,
) {
  const session = new Session(
    on(),
    { scenario: typeof given === 'string' ? scenario(given) : given, seed, ...rest },
    now,
  );
  try {
    return await use(session);
  } finally {
    session.destroy();
  }
}

/** How a chase ended, with a time-out told apart from a pack that gave up. */
export const endingOf = (outcome) => (!outcome || outcome.timedOut ? 'timed out' : outcome.kind);

/** Plays to the end of the first chase. */
export function outcomeOf(setUp, limit = 120) {
  return withWorld(setUp, (world) => {
    world.run(limit, () => world.referee.outcome !== undefined);
    return world.referee.outcome;
  });
}
