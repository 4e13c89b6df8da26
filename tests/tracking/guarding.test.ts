import { ScentField, Tracker } from 'navscent';
import { init, NavMeshQuery } from 'recast-navigation';
import { describe, expect, test } from 'vitest';
import { grid } from '../support/grid.js';
import { cellsAlong, follow, followTo, lay, runsOf } from '../support/trails.js';
import { gapTo, Yard } from '../support/yard.js';

await init();
const airs = [
  { diffusion: 0 },
  { diffusion: 0.1 },
  { diffusion: 0.3, wind: { x: 0.5, z: 0.3 } },
  { diffusion: 0.15, wind: { x: 1, z: -0.3 } },
];
const send = ({ agent }, [x, z]) => agent.requestMoveTarget({ x, y: 0, z });
// prettier-ignore
const [west, east] = [[5, 20], [55, 20]];

describe('a guard dog', () => {
  test('leaves its patrol alone for longer than its patience', () => {
    const yard = new Yard();
    const dog = yard.addDog(west, 'player', { searches: false, patience: 3 });
    send(dog, east);
    const log = yard.run(dog, 20);
    expect([runsOf(log, 'state'), runsOf(log, 'target')]).toEqual([['searching'], []]);
    expect(gapTo(log.at(-1), east)).toBeLessThan(0.5);
  });

  test.each(airs)('takes a trail that its patrol meets, gives up, and patrols on past it: %j', (air) => {
    const yard = new Yard(air);
    // prettier-ignore
    yard.lay('player', [[30, 38], [30, 5]], true);
    const dog = yard.addDog(west, 'player', { searches: false, patience: 8 });
    send(dog, east);
    const hunt = yard.run(dog, 90, ({ state }) => state === 'gave-up');
    expect(runsOf(hunt, 'state').slice(0, 2)).toEqual(['searching', 'tracking']);
    expect(Math.min(...hunt.map((tick) => gapTo(tick, [30, 5])))).toBeLessThan(2);
    expect(hunt.at(-1).state).toBe('gave-up');
    for (const post of [west, east, west]) {
      send(dog, post);
      const patrol = yard.run(dog, 25);
      expect([runsOf(patrol, 'state'), gapTo(patrol.at(-1), post) < 0.5]).toEqual([['gave-up'], true]);
    }
    // prettier-ignore
    yard.lay('player', [[6, 20], [20, 35]]);
    expect(gapTo(yard.run(dog, 15).at(-1), [20, 35])).toBeLessThan(2.5);
  });

  test.each([
    ['before', (dog) => (send(dog, [5, 5]), dog.tracker.reset())],
    ['after', (dog) => (dog.tracker.reset(), send(dog, [5, 5]))],
  ])('is called off by reset, and keeps an order given just %s it', (_, recall) => {
    const yard = new Yard();
    yard.lay('player', [west, east]);
    const dog = yard.addDog(west, 'player', { searches: false });
    yard.run(dog, 4);
    dog.agent.teleport({ x: 55, y: 0, z: 5 });
    expect(yard.run(dog, 0.1).at(-1).state).toBe('tracking');
    recall(dog);
    const log = yard.run(dog, 20);
    expect([runsOf(log, 'state'), runsOf(log, 'scent')]).toEqual([['searching'], []]);
    expect(gapTo(log.at(-1), [5, 5])).toBeLessThan(0.5);
  });

  test('stops when it is reset with no new order', () => {
    const yard = new Yard();
    yard.lay('player', [west, east]);
    const dog = yard.addDog(west, 'player', { searches: false });
    yard.run(dog, 4);
    dog.agent.teleport({ x: 55, y: 0, z: 5 });
    yard.run(dog, 0.1);
    dog.tracker.reset();
    expect(gapTo(yard.run(dog, 5).at(-1), [55, 5])).toBeLessThan(1);
  });
});

describe('a lure', () => {
  const meat = [25, 23.5];

  test.each([...airs, { diffusion: 0.15, maskingRatio: 0.05, wind: { x: 0.5, z: -0.5 } }])(
    'holds the dog while it is kept up, and then the dog takes up its trail: %j',
    (air) => {
      const yard = new Yard(air);
      yard.lay('player', [west, east]);
      yard.keepUp('meat', meat, 100);
      const dog = yard.addDog(west, 'player', { lures: ['meat'], patience: 20 });
      const held = yard.run(dog, 45).filter(({ seconds }) => seconds > 10);
      expect([runsOf(held, 'state'), runsOf(held, 'scent')]).toEqual([['at-source'], ['meat']]);
      expect(gapTo(held.at(-1), meat)).toBeLessThan(2.5);
      yard.chores.delete('meat');
      const resumed = yard.run(dog, 60).filter(({ seconds }) => seconds > 4);
      expect(runsOf(resumed, 'scent')).toEqual(['player']);
      const after = resumed.filter(({ seconds }) => seconds > 30);
      expect([runsOf(after, 'state'), runsOf(after, 'scent')]).toEqual([['at-source'], ['player']]);
      expect(gapTo(after.at(-1), east)).toBeLessThan(2.5);
    },
  );

  test('that covers much ground holds the dog still on the first of it', () => {
    const yard = new Yard();
    yard.keepUp('meat', [30, 20], 100, 8);
    const dog = yard.addDog([19, 20], 'player', { lures: ['meat'], searches: false });
    expect(runsOf(yard.run(dog, 30).slice(90), 'state')).toEqual(['at-source']);
    yard.chores.delete('meat');
    expect(runsOf(yard.run(dog, 10).slice(90), 'state')).toEqual(['searching']);
  });

  test('that is beyond the nose draws nothing', () => {
    const yard = new Yard();
    yard.lay('player', [west, east]);
    yard.keepUp('meat', [25, 30], 100);
    expect(runsOf(yard.run(yard.addDog(west, 'player', { lures: ['meat'] }), 20), 'scent')).toEqual(['player']);
  });

  test('draws a guard from afar by its drift, a second time too', () => {
    const yard = new Yard({ diffusion: 0.3 });
    const dog = yard.addDog([20, 20], 'player', { lures: ['meat'], searches: false });
    // prettier-ignore
    for (const spot of [[10, 20], [30, 20]]) {
      yard.keepUp('meat', spot, 100);
      expect(gapTo(yard.run(dog, 120).at(-1), spot)).toBeLessThan(2.5);
      yard.chores.delete('meat');
      yard.run(dog, 6);
      send(dog, [20, 20]);
      const back = yard.run(dog, 30);
      expect([runsOf(back, 'state'), gapTo(back.at(-1), [20, 20]) < 0.5]).toEqual([['searching'], true]);
    }
  });
});

describe('a shut door', () => {
  const shutIn = (walls) => {
    const yard = new Yard({ diffusion: 0.1 }, walls);
    const { graph } = yard.field;
    const isDoor = ({ x, z }) => Math.abs(x - 30) < 1.1 && Math.abs(z - 20) < 2;
    const door = Array.from(graph.refs).filter((ref) => isDoor(graph.centre(ref)));
    const swing = (closed) => door.forEach((ref) => yard.field.setClosed(ref, closed));
    return { yard, swing };
  };
  // prettier-ignore
  const wall = [[29.5, 0, 30.5, 18.5], [29.5, 21.5, 30.5, 40]];

  test.each([
    ['before it comes', () => true],
    ['in its face', ({ at }) => at.x > 27],
  ])('shut %s keeps the dog waiting, and it goes on when the door opens', (_, when) => {
    const { yard, swing } = shutIn(wall);
    // prettier-ignore
    yard.lay('player', [west, [40, 20], [50, 35]]);
    const dog = yard.addDog(west, 'player');
    yard.run(dog, 20, when);
    swing(true);
    const wait = yard.run(dog, 70).filter(({ seconds }) => seconds > 10);
    expect([runsOf(wait, 'reason'), runsOf(wait, 'target')]).toEqual([['closed door'], []]);
    expect(Math.max(...wait.map((tick) => gapTo(tick, [30, 20])))).toBeLessThan(3.5);
    swing(false);
    expect(gapTo(yard.run(dog, 12).at(-1), [50, 35])).toBeLessThan(2.5);
  });

  test('keeps it only for its patience', () => {
    const { yard, swing } = shutIn(wall);
    yard.lay('player', [west, east]);
    swing(true);
    const log = yard.run(yard.addDog(west, 'player', { patience: 15 }), 60, ({ state }) => state === 'gave-up');
    const waited = log.at(-1).seconds - log.find(({ reason }) => reason === 'closed door').seconds;
    expect([log.at(-1).state, waited > 12, waited < 16]).toEqual(['gave-up', true, true]);
  });

  test.each([1, 2, 4])('is gone round if that is up to 25 m longer, on polygons of %d m', (size) => {
    const reaches = (secondDoor) => {
      const across = 80 / size;
      const field = new ScentField(grid(across, across, size));
      const trail = cellsAlong(across, [1, 8 / size], [across - 2, 8 / size]);
      lay(field, trail);
      for (let row = 0; row < across; row++)
        field.setClosed(row * across + across / 2, row !== (8 + secondDoor) / size);
      return followTo(new Tracker(field, 'fox'), trail[0], trail.at(-1), 'fox', 150).at(-1).here === trail.at(-1);
    };
    expect([reaches(8), reaches(12), reaches(16)]).toEqual([true, true, false]);
  });

  test.each([0.1, 0.3, 0.5, 0.8])('that is shut to the crowd too, %d m ahead, does not hold it once open', (metres) => {
    const yard = new Yard({}, [
      [29, 0, 31, 18.5],
      [29, 21.5, 31, 40],
    ]);
    const { navMesh, field } = yard;
    const door = new NavMeshQuery(navMesh).findNearestPoly({ x: 30, y: 0, z: 20 }).nearestRef;
    const cells = field.graph.refsOf(door);
    const sill = Math.min(...cells.flatMap((ref) => field.graph.corners(ref).map(({ x }) => x)));
    yard.lay('player', [west, east]);
    const dog = yard.addDog(west, 'player');
    yard.run(dog, 20, ({ at }) => at.x > sill - metres - 0.13);
    for (const closed of [true, false]) {
      navMesh.setPolyFlags(door, closed ? 0 : 1);
      for (const ref of cells) field.setClosed(ref, closed);
      expect(yard.run(dog, 9).at(-1).reason).toBe(closed ? 'closed door' : 'scent starts here');
    }
  });

  test('means nothing to a dog whose trail passes it by', () => {
    const { yard, swing } = shutIn(wall);
    // prettier-ignore
    yard.lay('player', [[28.5, 3], [28.5, 35]], true);
    swing(true);
    const reasons = runsOf(yard.run(yard.addDog([28.5, 3], 'player'), 40), 'reason');
    expect([reasons.includes('trail ends'), reasons.includes('closed door')]).toEqual([true, false]);
  });

  test('tells the dog nothing of what lies on it or past it', () => {
    const logs = [false, true].map((isWiped) => {
      const field = new ScentField(grid(30, 9, 2));
      const trail = cellsAlong(30, [1, 4], [28, 4]);
      lay(field, trail);
      for (let row = 0; row < 9; row++) field.setClosed(row * 30 + 15, true);
      for (const ref of isWiped ? trail.slice(14) : []) field.erase(ref);
      return follow(new Tracker(field, 'fox'), trail[0], { steps: 40 });
    });
    expect(logs[0].at(-1)).toMatchObject({ reason: 'closed door', here: 4 * 30 + 14 });
    expect(logs[1]).toEqual(logs[0]);
  });
});

describe('avoiding', () => {
  const smellsWolf = ({ field }, { at }) => field.strength(field.graph.locate(at), 'wolf') >= 5e-4;

  test.each([
    ['a trail', { diffusion: 0 }],
    ['a blurred trail', { diffusion: 0.02 }],
  ])('it goes round %s of a predator that lies across its way', (_, air) => {
    const ticksOnWolf = (options) => {
      const yard = new Yard(air);
      yard.lay('cart', [west, east]);
      // prettier-ignore
      yard.lay('wolf', [[30, 14], [30, 26]], true);
      const log = yard.run(yard.addDog(west, 'cart', options), 60, (tick) => gapTo(tick, east) < 2);
      expect(gapTo(log.at(-1), east)).toBeLessThan(2);
      return log.filter((tick) => yard.field.strength(yard.field.graph.locate(tick.at), 'wolf') > 0.1).length;
    };
    expect([ticksOnWolf({}) > 5, ticksOnWolf({ avoid: ['wolf'] })]).toEqual([true, 0]);
  });

  test('it follows the edge of a wide band to food that it smells through it', () => {
    const yard = new Yard({ diffusion: 0.3, halfLife: 300 });
    yard.keepUp('clover', [42, 20], 1000);
    const hare = yard.addDog([20, 20], 'clover', { avoid: ['wolf'], sensitivity: 0.01 });
    yard.run({ ...hare, steering: { update() {} } }, 150);
    for (const x of [28, 30, 32])
      yard.lay(
        'wolf',
        [
          [x, 12],
          [x, 28],
        ],
        true,
      );
    const log = yard.run(hare, 30, ({ state }) => state === 'at-source');
    expect(gapTo(log.at(-1), [42, 20])).toBeLessThan(2.5);
    expect(log.filter(({ at }) => yard.field.sample(at, 'wolf'))).toEqual([]);
    expect(runsOf(log, 'reason')).toContain('avoiding wolf');
  });

  test.each([{ searches: false }, {}, { strategy: 'gradient' }])('it leaves ground that smells: %j', (options) => {
    const yard = new Yard({ diffusion: 0.1 });
    yard.lay('wolf', [west, east], true);
    yard.field.advance(10);
    const log = yard.run(yard.addDog([30, 21], 'clover', { avoid: ['wolf'], ...options }), 5);
    expect(log[0].reason).toBe('avoiding wolf');
    expect([smellsWolf(yard, log[0]), smellsWolf(yard, log.at(-1))]).toEqual([true, false]);
  });

  test('it leaves its food when a predator comes, and is back once the smell has faded', () => {
    const yard = new Yard({ diffusion: 0.2, halfLife: 4 });
    yard.keepUp('clover', [31, 21], 50);
    yard.field.advance(10);
    const hare = yard.addDog([26, 21], 'clover', { avoid: ['wolf'], sensitivity: 0.01 });
    expect(yard.run(hare, 10).at(-1).state).toBe('at-source');
    yard.field.emit({ x: 31, y: 0, z: 21 }, 'wolf', 1, 3);
    const scared = yard.run(hare, 10).slice(10);
    expect([runsOf(scared, 'state').includes('at-source'), gapTo(scared.at(-1), [31, 21]) > 3]).toEqual([false, true]);
    expect(yard.run(hare, 80).at(-1).state).toBe('at-source');
  });

  test.each([{ searches: false }, { patience: 0 }])('one that stays says that danger is near: %j', (options) => {
    const yard = new Yard();
    yard.keepUp('wolf', [30, 20], 1);
    const near = yard.addDog([27, 20], 'clover', { avoid: ['wolf'], ...options });
    expect(yard.run(near, 1).at(-1)).toMatchObject({ reason: 'avoiding wolf', target: undefined });
  });

  test('it knows nothing of a predator that it cannot smell', () => {
    const logs = [0, 1e-4, 1].map((strength, run) => {
      const field = new ScentField(grid(30, 15, 2));
      const trail = cellsAlong(30, [1, 2], [28, 2]);
      lay(field, trail);
      // Too faint on its way, or strong but out of its nose's reach.
      for (let row = run === 2 ? 8 : 0; row < 15; row++) field.deposit(row * 30 + 15, 'wolf', strength);
      return follow(new Tracker(field, 'fox', { avoid: ['wolf'] }), trail[0], { steps: 30 });
    });
    expect(logs.slice(1)).toEqual([logs[0], logs[0]]);
  });
});

describe('all of it', () => {
  const options = { searches: false, lures: ['meat'], avoid: ['wolf'], patience: 30 };

  test('is saved with the tracker: a loaded dog goes on as the first, at any moment', () => {
    const graph = grid(40, 15, 2);
    const field = new ScentField(graph, { diffusion: 0.02 });
    const trail = cellsAlong(40, [1, 7], [38, 7]);
    lay(field, trail);
    lay(field, cellsAlong(40, [20, 6], [20, 8]), 'wolf');
    const tracker = new Tracker(field, 'fox', options);
    const play = (dog, from, first, steps) =>
      Array.from({ length: steps }, (_, step) => {
        if (first + step < 20) dog.field.deposit(9 * 40 + 8, 'meat', 100);
        for (let row = 0; row < 15; row++) dog.field.setClosed(row * 40 + 32, first + step < 100);
        dog.field.advance(0.5);
        const decision = dog.next(from);
        return { ...decision, here: (from = decision.target ?? from) };
      });
    const seen = new Set();
    for (let [step, here] = [0, trail[0]]; step < 120; step += 6) {
      const copy = Tracker.load(ScentField.load(graph, field.save()), tracker.save());
      expect(copy.options).toMatchObject(options);
      const log = play(tracker, here, step, 6);
      expect(play(copy, here, step, 6)).toEqual(log);
      for (const { scent, reason } of log) seen.add(scent).add(reason);
      here = log.at(-1).here;
    }
    expect([...seen]).toEqual(expect.arrayContaining(['meat', 'fox', 'closed door']));
  });

  test('can be configured, and bad values are refused by name', () => {
    const tracker = new Tracker(new ScentField(grid(3, 3)), 'fox');
    expect(tracker.options).toMatchObject({ searches: true, lures: [], avoid: [] });
    tracker.field.deposit(4, 'meat', 1);
    tracker.configure(options);
    expect(tracker.next(0).scent).toBe('meat');
    tracker.configure({ lures: [] });
    expect(tracker.next(0)).toMatchObject({ scent: undefined, target: undefined });
    expect(() => tracker.configure({ lures: 'meat' })).toThrow('lures must be a list of scents, not "meat"');
    expect(() => tracker.configure({ avoid: [3] })).toThrow('scent must be a string, not 3');
    expect(() => tracker.configure({ searches: 0 })).toThrow('searches must be a boolean, not 0');
  });
});
