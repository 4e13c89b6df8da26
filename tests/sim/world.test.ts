import { describe, expect, test } from 'vitest';
import { Area } from '../../src/level/level.js';
import { STEP } from '../../src/sim/habitat.js';
import { ahead, bearing, gap } from '../../src/sim/space.js';
import { Marshal } from '../../src/sim/scenarios/trial.js';
import { ground, noTricks, outcomeOf, scenario, seeds, withWorld } from '../support/world.js';

const { places } = ground.level;
const lone = { prey: 1, bystanders: 0, ...noTricks };
const stage = (changes) => scenario('hunt', { sources: [], herd: undefined, ...changes });
const lying = (x, z) => ({ at: [x, z], stay: 'for ever' });
const scentAt = (world, point, scent) => world.field.strength(world.terrain.snap(point).ref, scent);

describe('decoys', () => {
  const meadow = stage({ kennel: [-25, 24], headStart: 22, prey: [{ at: [-24, 24], route: [lying(26, 24)] }] });
  const castsAtDecoy = (settings) =>
    withWorld({ scenario: meadow, settings: { ...lone, ...settings } }, (world) => {
      world.send({ type: 'place', what: 'decoy', at: places.meadow });
      const isMasked = () => world.population.hounds.some(({ decision }) => decision?.reason === 'masked by decoy');
      world.run(14, isMasked);
      return isMasked();
    });

  test('stop a hound only with masking on, and only if strong enough', () => {
    const variants = [{}, { masking: false }, { decoyStrength: 2 }, { maskingRatio: 0.0001 }];
    expect(variants.map(castsAtDecoy)).toEqual([true, false, false, false]);
  });

  test('cover their radius, wear off, and leave no scent behind', () => {
    withWorld({ settings: { decoyLife: 20, decoyRadius: 3, diffusion: false, rolls: false } }, (world) => {
      const at = { x: 10, y: 1, z: 34 };
      world.send({ type: 'place', what: 'decoy', at });
      world.run(10);
      expect([0, 7].map((east) => scentAt(world, { ...at, x: at.x + east }, 'decoy') > 400)).toEqual([true, false]);
      world.run(10.1);
      expect([world.sources.ofKind('decoy'), scentAt(world, at, 'decoy')]).toEqual([[], 0]);
    });
  });

  test("removing one takes its spread scent, and leaves another's", () => {
    withWorld({ settings: { prey: 0 } }, (world) => {
      const [west, east] = [-20, 25].map((x) => ({ x, y: 1, z: 25 }));
      for (const at of [west, east]) world.send({ type: 'place', what: 'decoy', at });
      world.run(20);
      world.send({ type: 'remove', what: 'source', id: world.sources.ofKind('decoy')[0].id });
      world.run(1);
      const scented = world.terrain.refs.filter((ref) => world.field.strength(ref, 'decoy') > 0);
      expect(Math.min(...scented.map((ref) => world.field.graph.centre(ref).x))).toBeGreaterThan(0);
      expect(scentAt(world, east, 'decoy')).toBeGreaterThan(400);
    });
  });
});

describe('settings', () => {
  test('numbers of animals follow live', () => {
    withWorld({}, (world) => {
      for (const [hounds, prey, bystanders] of [
        [7, 5, 11],
        [1, 0, 2],
      ]) {
        world.send({ type: 'set', changes: { hounds, prey, bystanders } });
        world.run(1);
        const { population } = world;
        expect([population.hounds, population.prey, population.deer].map(({ length }) => length)).toEqual([
          hounds,
          prey,
          bystanders,
        ]);
      }
    });
  });

  test('a faster hound catches sooner, and a dull nose or a list of one never takes the trail', () => {
    const timeWith = (settings) => outcomeOf({ scenario: 'red-herring', settings: { masking: false, ...settings } });
    expect(timeWith({ houndSpeed: 8 }).time).toBeLessThan(0.8 * timeWith({}).time);
    expect(
      [{ preyStrength: 0.05, sensitivity: 0.5 }, { capacity: 1 }].map((settings) => timeWith(settings).kind),
    ).toEqual(['got away', 'got away']);
  });

  test('a bad value is named, and changes nothing', () => {
    withWorld({}, (world) => {
      expect(() => world.change({ hounds: 5, decayRate: -1 })).toThrow(
        /decayRate must be a number from 0 to 0.4, not -1/,
      );
      expect(world.settings.hounds).toBe(3);
    });
  });

  test.each([
    ['decoy', 32, 'decoys'],
    ['carcass', 16, 'carcasses'],
    ['crate', 24, 'crates'],
    ['hound', 100, 'hounds'],
    ['prey', 300, 'prey'],
  ])('placing one %s too many says what the limit is', (what, most, name) => {
    withWorld({ settings: { hounds: 0, prey: 0 } }, (world) => {
      for (let count = 0; count <= most; count++)
        world.send({
          type: 'place',
          what,
          at: { x: (count % 12) * 4 - 22, y: 1, z: 14 + 5 * (Math.floor(count / 12) % 5) },
        });
      expect(world.applyPending()).toEqual([`At most ${most} ${name} at a time. Erase one first.`]);
    });
  });
});

describe('the ground', () => {
  test('sight is blocked by walls, floors and shut gates', () => {
    withWorld({}, (world) => {
      const sees = (from, to) => world.terrain.canSee(world.terrain.snap(from, 1), world.terrain.snap(to, 1).position);
      const [outside, inside] = [-15, -19].map((z) => ({ ...places.yard, z }));
      expect(sees(outside, inside)).toBe(true);
      expect(sees({ ...outside, x: -3 }, { ...inside, x: -3 })).toBe(false);
      expect([sees(places.bridge, places.underBridge), sees(places.underBridge, places.bridge)]).toEqual([
        false,
        false,
      ]);
      world.send({ type: 'gate', index: 0, open: false });
      world.applyPending();
      expect(sees(outside, inside)).toBe(false);
    });
  });

  test.each([true, false])('with the gates open (%s), hounds and scent get past the yard wall', (open) => {
    const yard = stage({ kennel: [4, -10], headStart: 0, prey: [] });
    withWorld({ scenario: yard, settings: { prey: 0, bystanders: 0, diffusionRate: 1 } }, (world) => {
      for (const index of world.barriers.gates.keys()) world.send({ type: 'gate', index, open });
      world.send({ type: 'place', what: 'carcass', at: places.yard });
      let smelledOutside = false;
      world.run(
        90,
        () => (
          (smelledOutside ||= scentAt(world, { ...places.yard, z: -15 }, 'carcass') > 0),
          world.referee.catches > 0
        ),
      );
      expect([smelledOutside, world.referee.catches > 0]).toEqual([open, open]);
    });
  });

  test.each([0, 1, 2])('a hound pressed against shut gate %d, from either side, smells nothing beyond it', (index) => {
    const { from, to } = ground.level.gates[index];
    const middle = { x: (from.x + to.x) / 2, y: from.y, z: (from.z + to.z) / 2 };
    for (const way of [-1, 1].map((side) => bearing(from, to) + (side * Math.PI) / 2)) {
      const { x, z } = ahead(middle, way, -2);
      const settings = { ...lone, prey: 0, hounds: 0, diffusion: false };
      withWorld({ scenario: stage({ headStart: 0, prey: [] }), settings }, (world) => {
        for (const gate of world.barriers.gates.keys()) world.send({ type: 'gate', index: gate, open: false });
        world.send({ type: 'place', what: 'hound', at: { x, y: 0, z } });
        world.run(0.1);
        const [hound] = world.population.hounds;
        const side = world.terrain.regionOf(hound.spot.ref);
        const think = hound.think.bind(hound);
        hound.think = () => (think(), hound.run(way + 0.1, 3));
        const sniffed = new Set();
        const press = () => world.run(1.5, () => hound.decision.smelled.forEach(({ ref }) => sniffed.add(ref)));
        press();
        // A new graph makes it find its polygon afresh.
        world.send({ type: 'place', what: 'crate', at: places.meadow });
        press();
        expect([...sniffed].filter((ref) => !side.includes(ref))).toEqual([]);
      });
    }
  });

  test('scent on the bridge does not reach the ground under it', () => {
    withWorld({ settings: { surfaces: false, hounds: 0, decoyRadius: 4, diffusion: false } }, (world) => {
      world.send({ type: 'place', what: 'decoy', at: places.bridge });
      world.run(1);
      expect([places.bridge, places.underBridge].map((point) => scentAt(world, point, 'decoy') > 0)).toEqual([
        true,
        false,
      ]);
    });
  });

  test('rain washes the yard, and spares the barn', () => {
    withWorld({ settings: { rain: 1, diffusion: false } }, (world) => {
      for (const point of [places.yard, places.barn]) world.field.deposit(world.terrain.snap(point).ref, 'mark', 1);
      world.run(15);
      expect([places.yard, places.barn].map((point) => scentAt(world, point, 'mark') > 0.5)).toEqual([false, true]);
      expect(scentAt(world, places.yard, 'mark')).toBe(0);
    });
  });

  test('a crate on the trail rebuilds the mesh; the scent stays and the hounds go round', () => {
    const meadow = stage({ kennel: [-25, 24], headStart: 22, prey: [{ at: [-24, 24], route: [lying(26, 24)] }] });
    withWorld({ scenario: meadow, settings: lone }, (world) => {
      world.run(2);
      const beside = { ...places.meadow, x: places.meadow.x + 2 };
      const [graph, before] = [world.field.graph, scentAt(world, beside, 'fox 1')];
      world.send({ type: 'place', what: 'crate', at: places.meadow });
      world.applyPending();
      expect(world.field.graph).not.toBe(graph);
      expect(scentAt(world, beside, 'fox 1')).toBeCloseTo(before, 2);
      let nearest = Infinity;
      world.run(25, () => {
        for (const { position } of world.population.hounds) nearest = Math.min(nearest, gap(position, places.meadow));
        return world.referee.catches > 0;
      });
      expect([world.referee.catches, nearest > 1.1, nearest < 3]).toEqual([1, true, true]);
    });
  });
});

describe('animals', () => {
  test.each(['hound', 'gradient'])('a %s runs a slanting trail smoothly, without zigzag', (strategy) => {
    const slant = stage({ kennel: [-20, 12], headStart: 20, prey: [{ at: [-20, 12], route: [lying(20, 36)] }] });
    withWorld({ scenario: slant, settings: { ...lone, hounds: 1, diffusion: false, strategy } }, (world) => {
      const [hound] = world.population.hounds;
      world.run(2);
      const [start, walked] = [hound.position, hound.walked];
      let sharpest = 0;
      world.run(7, () => void (sharpest = Math.max(sharpest, Math.abs(hound.heading - hound.previousHeading) / STEP)));
      expect(gap(start, hound.position)).toBeGreaterThan(24);
      expect((hound.walked - walked) / gap(start, hound.position)).toBeLessThan(1.08);
      expect(sharpest).toBeLessThan(4);
    });
  });

  const showsTrick = {
    flees: (world, fox) => fox.speed > 1.3 * world.settings.preySpeed,
    wades: (world, fox, memo) =>
      (memo.waded =
        (memo.waded ?? 0) + (world.field.graph.areaId(fox.spot.ref) === Area.water ? fox.speed * STEP : 0)) > 15,
    doublesBack: (world, fox) => fox.escape === 'doublesBack' && Math.sin(fox.heading) < -0.8,
    hides: (world, fox) => fox.activity === 'hiding' && fox.speed < 0.1,
    joinsHerd: (world, fox) => fox.escape === 'joinsHerd' && world.field.strength(fox.spot.ref, 'deer 1') > 1,
    rolls: (world, fox) =>
      gap(fox.position, world.sources.all[0].position) > 8 &&
      world.field.records(fox.spot.ref).some(({ scent, time }) => scent === 'decoy' && time !== null),
  };
  test.each(Object.keys(showsTrick))('hunted prey %s, but only when allowed to', (trick) => {
    const chase = stage({
      kennel: [-26, 10],
      headStart: 10,
      herd: [12, 14],
      prey: [{ at: [-25, 10], route: [[1, 10]] }],
      sources: [{ kind: 'decoy', at: [8, 18], radius: 2 }],
    });
    const shown = (allowed) =>
      seeds(4).filter((seed) =>
        withWorld({ scenario: chase, seed, settings: { ...lone, bystanders: 1, [trick]: allowed } }, (world) => {
          const [[fox], memo] = [world.population.prey, {}];
          let seen = false;
          world.run(20, () => (seen ||= showsTrick[trick](world, fox, memo)) || fox.caughtAt !== undefined);
          return seen;
        }),
      ).length;
    expect(shown(true)).toBeGreaterThanOrEqual(2);
    expect(shown(false)).toBe(0);
  });

  test('prey shut in the yard keeps moving, and a hound penned by crates hops out', () => {
    const yard = stage({ kennel: [0, 20], headStart: 0, prey: [{ at: [4, -23] }] });
    withWorld({ scenario: yard, settings: { ...lone, hounds: 1 } }, (world) => {
      const [[hound], [fox], marshal] = [world.population.hounds, world.population.prey, new Marshal()];
      const { x, y, z } = hound.position;
      for (const index of world.barriers.gates.keys()) world.send({ type: 'gate', index, open: false });
      for (let crate = 0; crate < 10; crate++) {
        world.send({
          type: 'place',
          what: 'crate',
          at: { x: x + 3.4 * Math.sin(crate * 0.628), y, z: z + 3.4 * Math.cos(crate * 0.628) },
        });
      }
      world.run(120, () => marshal.inspect(world));
      expect([marshal.stuck.size, fox.walked > 120, hound.walked > 200, world.terrain.refs.length > 2500]).toEqual([
        0,
        true,
        true,
        true,
      ]);
    });
  });
});
