import { describe, expect, test } from 'vitest';
import { Area } from '../../src/demo/level/level.js';
import { STEP } from '../../src/demo/sim/basics/clock.js';
import { ahead, bearing, distance } from '../../src/demo/sim/basics/space.js';
import { StuckWatch } from '../../src/demo/sim/movement/stuck-watch.js';
import { at, bare, lawn, paddock, riverside, twoFloors, xz } from '../support/plots.js';
import { country, endingOf, noTricks, outcomeOf, seeds, withWorld } from '../support/world.js';

const lone = { prey: 1, ...noTricks };
const scentAt = (world, point, scent) => world.field.strength(world.terrain.snap(point).ref, scent);
const onPlot = (on, settings, use, parts = {}) => withWorld({ on, scenario: bare(parts), settings }, use);
/** A fox has run 50 m straight through the middle of the lawn, and lies at the far end. */
const straightRun = { kennel: [-25, 0], headStart: 22, route: [xz(-24, 0), xz(26, 0)] };
const middle = at(0, 0);

describe('decoys', () => {
  const castsAtDecoy = (settings) =>
    withWorld({ on: lawn, scenario: bare(straightRun), settings: { ...lone, ...settings } }, (world) => {
      world.send({ type: 'place', what: 'decoy', at: middle });
      const isMasked = () => world.population.hounds.some(({ decision }) => decision?.reason === 'masked by decoy');
      world.run(14, isMasked);
      return isMasked();
    });

  test('stop a hound only with masking on, and only if strong enough', () => {
    const variants = [{}, { masking: false }, { decoyStrength: 2 }, { maskingRatio: 0.0001 }];
    expect(variants.map(castsAtDecoy)).toEqual([true, false, false, false]);
  });

  test('cover their radius, wear off, and leave no scent behind', () => {
    onPlot(lawn, { decoyLife: 20, decoyRadius: 3, diffusion: false }, (world) => {
      world.send({ type: 'place', what: 'decoy', at: middle });
      world.run(10);
      expect([0, 7].map((east) => scentAt(world, at(east, 0), 'decoy') > 400)).toEqual([true, false]);
      world.run(10.1);
      expect([world.sources.ofKind('decoy'), scentAt(world, middle, 'decoy')]).toEqual([[], 0]);
    });
  });

  test('fade without turning drift into footprints, or making footprints fresher', () => {
    onPlot(lawn, { decoyLife: 20, decoyRadius: 3 }, (world) => {
      const decoyOn = (ref) => world.field.records(ref).find(({ scent }) => scent === 'decoy');
      world.send({ type: 'place', what: 'decoy', at: middle });
      world.run(14.1);
      const before = new Map(world.terrain.refs.map((ref) => [ref, decoyOn(ref)]));
      world.run(2);
      const left = world.terrain.refs.filter((ref) => decoyOn(ref) && before.get(ref));
      expect(left.filter((ref) => decoyOn(ref).time === null).length).toBeGreaterThan(20);
      expect(left.map((ref) => decoyOn(ref).time)).toEqual(left.map((ref) => before.get(ref).time));
      expect(scentAt(world, middle, 'decoy')).toBeLessThan(100);
    });
  });

  test("removing one takes its spread scent, and leaves another's", () => {
    onPlot(lawn, {}, (world) => {
      const [west, east] = [-20, 25].map((x) => at(x, 0));
      for (const spot of [west, east]) world.send({ type: 'place', what: 'decoy', at: spot });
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
    onPlot(lawn, {}, (world) => {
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
    const things = [{ kind: 'decoy', at: xz(0, 0), radius: 15 }];
    const scenario = bare({ ...straightRun, things, kind: 'lesson', timeLimit: 60 });
    const run = (settings) => outcomeOf({ on: lawn, scenario, settings: { ...lone, masking: false, ...settings } });
    expect(run({ houndSpeed: 8 }).time).toBeLessThan(0.8 * run({}).time);
    const variants = [{}, { preyStrength: 0.05, sensitivity: 0.5 }, { capacity: 1 }];
    expect(variants.map((settings) => endingOf(run(settings)))).toEqual(['caught', 'got away', 'got away']);
  });

  test('a bad value is named, and changes nothing', () => {
    onPlot(lawn, {}, (world) => {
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
    onPlot(lawn, { hounds: 0 }, (world) => {
      const refusals = seeds(most + 1).flatMap(
        (count) =>
          world.send({
            type: 'place',
            what,
            at: at((count % 12) * 4 - 22, 5 * (Math.floor(count / 12) % 5) - 12),
          }) ?? [],
      );
      expect(refusals).toEqual([`At most ${most} ${name} at a time. Erase one first.`]);
    });
  });
});

describe('the ground', () => {
  const sees = ({ terrain }, from, to) => terrain.canSee(terrain.snap(from, 1), terrain.snap(to, 1).position);
  const deck = at(0, 0, 2.5);

  test('sight is blocked by walls, floors and shut gates', () => {
    onPlot(twoFloors, {}, (world) => {
      expect([sees(world, deck, middle), sees(world, middle, deck)]).toEqual([false, false]);
    });
    onPlot(paddock, {}, (world) => {
      expect([sees(world, at(3, 0), at(7, 0)), sees(world, at(3, 7), at(7, 7))]).toEqual([true, false]);
      world.send({ type: 'gate', index: 0, open: false });
      expect(sees(world, at(3, 0), at(7, 0))).toBe(false);
    });
  });

  test.each([true, false])('with the gate open (%s), hounds and scent get past the wall', (open) => {
    onPlot(paddock, { diffusionRate: 1 }, (world) => {
      world.send({ type: 'gate', index: 0, open });
      world.send({ type: 'place', what: 'carcass', at: at(11, 0) });
      let smelledOutside = false;
      world.run(90, () => ((smelledOutside ||= scentAt(world, at(3, 0), 'carcass') > 0), world.referee.outcome));
      expect([smelledOutside, world.referee.outcome?.kind === 'found']).toEqual([open, open]);
    });
  });

  // The countryside's gates lie at different offsets from the navmesh's tiles, and each must seal.
  test.each([['the paddock', paddock, 0], ...[0, 1, 2].map((index) => ['the farmyard', country, index])])(
    'a hound pressed against a shut gate of %s, from either side, smells nothing beyond it',
    (_, on, index) => {
      const { from, to } = on().level.gates[index];
      const gateway = at((from.x + to.x) / 2, (from.z + to.z) / 2, from.y);
      for (const way of [-1, 1].map((side) => bearing(from, to) + (side * Math.PI) / 2)) {
        onPlot(on, { hounds: 0, diffusion: false }, (world) => {
          for (const gate of world.barriers.gates.keys()) world.send({ type: 'gate', index: gate, open: false });
          world.send({ type: 'place', what: 'hound', at: ahead(gateway, way, -2) });
          world.run(0.1);
          const [hound] = world.population.hounds;
          const side = world.terrain.regionOf(hound.spot.ref);
          const think = hound.think.bind(hound);
          hound.think = () => (think(), hound.pilot.run(way + 0.1, 3));
          const sniffed = new Set();
          const press = () => world.run(1.5, () => hound.decision.smelled.forEach(({ ref }) => sniffed.add(ref)));
          press();
          // A new graph makes it find its polygon afresh.
          world.send({ type: 'place', what: 'crate', at: at(-10, 8) });
          press();
          // The near half of the gateway itself is on its side of the door.
          const beyond = [...sniffed].filter((ref) => !side.includes(ref) && world.terrain.isOpen(ref));
          expect([world.barriers.crates.length, beyond]).toEqual([1, []]);
        });
      }
    },
  );

  test('scent on a deck does not reach the ground under it', () => {
    onPlot(twoFloors, { hounds: 0, decoyRadius: 4, diffusion: false }, (world) => {
      world.send({ type: 'place', what: 'decoy', at: deck });
      world.run(1);
      expect([deck, middle].map((point) => scentAt(world, point, 'decoy') > 0)).toEqual([true, false]);
    });
  });

  test('rain washes open ground, and spares what is under a roof', () => {
    onPlot(paddock, { rain: 1, diffusion: false, decayRate: 0.025 }, (world) => {
      const roofed = at(18, 9);
      for (const point of [middle, roofed]) world.field.deposit(world.terrain.snap(point).ref, 'mark', 1);
      world.run(15);
      expect([scentAt(world, middle, 'mark'), scentAt(world, roofed, 'mark') > 0.5]).toEqual([0, true]);
    });
  });

  test('a crate on the trail rebuilds the mesh; the scent stays and the hounds go round', () => {
    withWorld({ on: lawn, scenario: bare(straightRun), settings: lone }, (world) => {
      world.run(2);
      const beside = at(2, 0);
      const [graph, before] = [world.field.graph, scentAt(world, beside, 'fox 1')];
      world.send({ type: 'place', what: 'crate', at: middle });
      expect(world.field.graph).not.toBe(graph);
      expect(scentAt(world, beside, 'fox 1')).toBeCloseTo(before, 2);
      let nearest = Infinity;
      world.run(25, () => {
        for (const { position } of world.population.hounds) nearest = Math.min(nearest, distance(position, middle));
        return world.referee.catches > 0;
      });
      expect([world.referee.catches, nearest > 1.1, nearest < 3]).toEqual([1, true, true]);
    });
  });
});

describe('animals', () => {
  test.each([
    [-20, 4, 20, 4],
    [20, 4, -20, 4],
    [-20, 0, 20, 0],
    [0, -20, 0, 20],
  ])('glide evenly through a stride, and keep their pace along tile edges from %d, %d to %d, %d', (x, z, ...to) => {
    const straight = bare({ headStart: 0, route: [xz(x, z), xz(...to)] });
    withWorld({ on: lawn, scenario: straight, settings: { ...lone, hounds: 0 } }, (world) => {
      const [fox] = world.population.prey;
      world.run(1);
      const paces = [];
      world.run(10, () => void paces.push(distance(fox.previousPosition, fox.position) / STEP));
      for (const pace of paces) expect(pace).toBeCloseTo(world.settings.preySpeed, 1);
    });
  });

  test.each(['hound', 'gradient'])('a %s runs a slanting trail smoothly, without zigzag', (strategy) => {
    const slant = bare({ kennel: [-20, -12], headStart: 20, route: [xz(-20, -12), xz(20, 12)] });
    withWorld({ on: lawn, scenario: slant, settings: { ...lone, hounds: 1, diffusion: false, strategy } }, (world) => {
      const [hound] = world.population.hounds;
      world.run(2);
      const [start, walked] = [hound.position, hound.walked];
      let sharpest = 0;
      world.run(7, () => void (sharpest = Math.max(sharpest, Math.abs(hound.heading - hound.previousHeading) / STEP)));
      expect(distance(start, hound.position)).toBeGreaterThan(24);
      expect((hound.walked - walked) / distance(start, hound.position)).toBeLessThan(1.08);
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
      distance(fox.position, world.sources.all[0].position) > 8 &&
      world.field.records(fox.spot.ref).some(({ scent, time }) => scent === 'decoy' && time !== null),
  };
  test.each(Object.keys(showsTrick))('hunted prey %s, but only when allowed to', (trick) => {
    const chase = bare({
      kennel: [-28, -2],
      headStart: 10,
      route: [xz(-27, -2), xz(-1, -2)],
      afterwards: 'roams',
      others: [{ species: 'deer', at: xz(10, 2) }],
      things: [{ kind: 'decoy', at: xz(6, 6), radius: 2 }],
    });
    const shown = (allowed) =>
      seeds(4).filter((seed) =>
        withWorld(
          { on: riverside, scenario: chase, seed, settings: { ...lone, bystanders: 1, [trick]: allowed } },
          (world) => {
            const [[fox], memo] = [world.population.prey, {}];
            let seen = false;
            world.run(20, () => (seen ||= showsTrick[trick](world, fox, memo)) || fox.caughtAt !== undefined);
            return seen;
          },
        ),
      ).length;
    expect(shown(true)).toBeGreaterThanOrEqual(2);
    expect(shown(false)).toBe(0);
  });

  test('prey shut in a paddock keeps moving, and a hound penned by crates hops out', () => {
    const yard = bare({ kennel: [-5, 0], route: [xz(12, 0)], afterwards: 'roams' });
    withWorld({ on: paddock, scenario: yard, settings: { ...lone, hounds: 1 } }, (world) => {
      const [[hound], [fox], stuckWatch] = [world.population.hounds, world.population.prey, new StuckWatch()];
      const { x, y, z } = hound.position;
      const { length } = world.terrain.refs;
      world.send({ type: 'gate', index: 0, open: false });
      for (let crate = 0; crate < 10; crate++) {
        world.send({
          type: 'place',
          what: 'crate',
          at: { x: x + 3.4 * Math.sin(crate * 0.628), y, z: z + 3.4 * Math.cos(crate * 0.628) },
        });
      }
      world.run(120, () => stuckWatch.inspect(world.view));
      expect([
        stuckWatch.stuck.size,
        fox.walked > 120,
        hound.walked > 200,
        world.terrain.refs.length > 0.8 * length,
      ]).toEqual([0, true, true, true]);
    });
  });
});
