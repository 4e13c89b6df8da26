// Walkers, doors, obstacles, streamed tiles, saves, erasing and a late, lossy client act in random order. A plain list of every
// step taken is the truth. GAMES=500 plays more of them.
import { ScentField, Tracker, Trail } from 'navscent';
import { graphFromNavMesh, syncTiles } from 'navscent/recast';
import { init } from 'recast-navigation';
import { expect, test } from 'vitest';
import { Random } from '../../src/demo/sim/basics/random.js';
import { closestOnOutline } from '../../src/library/scent/graph/geometry.js';
import { groundDistance, lerp } from '../../src/library/scent/point.js';
import { boxes } from '../support/meshes.js';
import { tiledGround } from '../support/tiles.js';

await init();
const SIDE = 24;
const SCENTS = ['fox', 'hare', 'deer'];
const at = (x, z) => ({ x, y: 0, z });
const isOn = (corners, point, slack = 0.03) => groundDistance(closestOnOutline(corners, point), point) <= slack;

/** All that a game can read of a field, by place. */
const stateOf = (field) =>
  Object.fromEntries(
    Array.from(field.graph.refs, (ref) => [JSON.stringify(field.graph.centre(ref)), field.records(ref)]),
  );

class Game {
  /** `{ scent, point, time }`, and `isExcused` once it may be missing. */
  readonly steps = [];
  readonly erased = [];
  readonly barrels = [];
  readonly post = [];
  readonly ground = tiledGround(
    boxes([
      [0, -1, 0, SIDE, 0, SIDE],
      [11, 0, 0, 11.6, 3, 9],
    ]),
  );
  readonly random;
  readonly cellSize;
  readonly options;
  readonly client;
  readonly walkers;
  /** The game that is never saved, and the one that is loaded again and again. */
  readonly sides;

  constructor(seed) {
    const random = (this.random = new Random(seed));
    this.cellSize = random.pick([2, 2, 1, undefined]);
    this.options = {
      halfLife: 40,
      faintest: 1e-30,
      capacity: random.pick([2, 8]),
      diffusion: random.pick([0, 0.05, 0.4]),
    };
    this.client = new ScentField(this.readGraph(), { ...this.options, diffusion: 0, capacity: 8 });
    this.client.advance(500);
    this.walkers = SCENTS.map((scent) => ({ scent, point: this.anywhere() }));
    this.sides = [0, 1].map(() => {
      const field = new ScentField(this.readGraph(), this.options);
      return { field, nose: new Tracker(field, 'fox'), dog: at(4, 14) };
    });
  }

  get field() {
    return this.sides[0].field;
  }

  readGraph = () => graphFromNavMesh(this.ground.navMesh, { cellSize: this.cellSize });
  anywhere = () => at(this.random.between(1, SIDE - 1), this.random.between(1, SIDE - 1));
  both = (act) => this.sides.forEach(({ field }) => act(field));

  sync() {
    this.both((field) => syncTiles(field, this.ground.navMesh));
    for (const { nose } of this.sides) nose.followGround();
  }

  pass(seconds) {
    for (const field of [this.client, ...this.sides.map((side) => side.field)]) field.advance(seconds);
  }

  /** The steps on a polygon that something has taken from. */
  excuse(corners, isHit) {
    for (const step of this.steps) step.isExcused ||= isHit(step) && isOn(corners, step.point);
  }

  step(walker) {
    const { graph, time } = this.field;
    const { scent, point } = walker;
    const ref = graph.locate({ ...point, y: 0.2 }, 0.05);
    if (ref === undefined && !graph.isUnloaded(point)) return;
    // Within a hair of an edge it could count for either side.
    if (ref !== undefined && graph.neighbours(ref).some((other) => isOn(graph.corners(other), point, 0.06))) return;
    if (ref !== undefined && !isOn(graph.corners(ref), point, 0)) return;
    const isFull =
      this.field.records(ref).length === this.options.capacity || this.field.view.isCut(graph.polygonOf(ref));
    const isNew = !this.field.records(ref).some((record) => record.scent === scent);
    const isCrowded = isFull && isNew && this.options.capacity < SCENTS.length;
    this.both((field) => new Trail(field, scent).moveTo(point));
    const isSame = (step) => step.scent === scent;
    if (ref !== undefined) this.excuse(graph.corners(ref), (step) => isSame(step) || isCrowded);
    else for (const step of this.steps) step.isExcused ||= isSame(step) && groundDistance(step.point, point) < 0.75;
    this.steps.push({ scent, point, time, isExcused: isCrowded });
  }

  readonly acts = {
    walk: () => {
      const [walker, goal] = [this.random.pick(this.walkers), this.anywhere()];
      for (let left = 8; left > 0; left--) {
        this.pass(0.13);
        walker.point = lerp(walker.point, goal, Math.min(1, 0.9 / (groundDistance(walker.point, goal) || 1)));
        this.step(walker);
      }
    },
    hunt: () => {
      for (let left = 4; left > 0; left--) {
        this.pass(0.2);
        const [one, other] = this.sides.map((side) => {
          const { state, reason, point, pace } = side.nose.next(side.field.graph.locate(side.dog), side.dog);
          if (point) side.dog = lerp(side.dog, point, Math.min(1, 0.8 / (groundDistance(side.dog, point) || 1)));
          return { state, reason, point, pace };
        });
        expect(other).toEqual(one);
      }
    },
    door: () => {
      const [from, to] = [this.anywhere(), this.anywhere()];
      if (this.field.doors.length < 3) this.both((field) => field.addDoor(from, to));
      const index = this.random.pick([...this.field.doors.keys()]);
      this.both((field) => (field.doors[index].closed = !field.doors[index].closed));
    },
    close: () => {
      const [point, closed] = [this.anywhere(), this.random.next() < 0.5];
      this.both((field) => field.setClosed(field.graph.locate(point), closed));
    },
    obstacle: () => {
      if (this.barrels.length > this.random.between(0, 4)) this.ground.removeBarrel(this.barrels.shift());
      else this.barrels.push(this.ground.addBarrel(this.anywhere(), this.random.between(0.3, 1.5)));
      this.sync();
    },
    stream: () => {
      this.ground[this.random.pick(['load', 'load', 'unload'])](
        this.random.pick([0, 1, 2]),
        this.random.pick([0, 1, 2]),
      );
      this.sync();
    },
    save: () => {
      const side = this.sides[1];
      const [field, nose] = [side.field.save(), side.nose.save()];
      side.field = ScentField.load(this.readGraph(), field);
      side.nose = Tracker.load(side.field, nose);
    },
    erase: () => {
      const step = this.random.pick(this.steps.slice(-20));
      if (!step || !this.field.graph.has(this.field.graph.locate(step.point))) return;
      const scent = this.random.pick([step.scent, undefined]);
      const corners = this.field.graph.corners(this.field.graph.locate(step.point));
      const isHit = (one) => scent === undefined || one.scent === scent;
      const held = this.field.footprints().filter((one) => isHit(one) && isOn(corners, one.point, 0));
      this.erased.push(...held.map((one) => ({ ...one, time: this.field.time - one.age })));
      this.both((field) => field.erase(field.graph.locate(step.point), scent));
      this.excuse(corners, isHit);
    },
    send: () => {
      if (this.random.next() < 0.7) this.post.push(this.field.extract({ newerThan: 6 }));
      while (this.random.next() < 0.5 && this.post.length > 0)
        this.client.merge(this.post.splice(Math.floor(this.random.next() * this.post.length), 1)[0]);
    },
  };

  /** No footprint is read on a polygon where none was laid. */
  expectNoneInvented(field, hasTrueAges) {
    const { graph } = field;
    for (const { scent, point, age } of field.footprints()) {
      const isThat = (step) =>
        step.scent === scent &&
        groundDistance(step.point, point) < 0.05 &&
        (!hasTrueAges || Math.abs(this.field.time - age - step.time) < 0.025);
      if (!this.steps.some(isThat)) expect.fail(`${scent} was never at ${JSON.stringify(point)}, ${age} s ago`);
    }
    for (const ref of graph.refs) {
      for (const { scent } of field.records(ref).filter(({ time }) => time !== null)) {
        const isThat = (step) => step.scent === scent && isOn(graph.corners(ref), step.point);
        if (!this.steps.some(isThat)) expect.fail(`${scent} was never on ${JSON.stringify(graph.corners(ref))}`);
      }
    }
  }

  /** Each step that has ground under it is there, unless a later one of its scent is, or the list is full. */
  expectNoneLost(field, lateBy = 0) {
    for (const { scent, point, time } of this.steps.filter((step) => !step.isExcused)) {
      const refs = [
        ...field.graph.tree.touching({
          minX: point.x - 0.03,
          maxX: point.x + 0.03,
          minZ: point.z - 0.03,
          maxZ: point.z + 0.03,
        }),
      ]
        .map((polygon) => field.view.refOf(polygon))
        .filter((ref) => Math.abs(field.graph.centre(ref).y) < 1 && isOn(field.graph.corners(ref), point));
      if (!refs.some((ref) => isOn(field.graph.corners(ref), point, 0))) continue;
      const holds = (ref) =>
        field.records(ref).some((one) => one.scent === scent && one.time !== null && one.time - lateBy > time - 0.025);
      const isFull = (ref) =>
        field.options.capacity < 3 && field.records(ref).filter((one) => one.time !== null).length === 2;
      if (!refs.some((ref) => holds(ref) || isFull(ref)))
        expect.fail(`${scent} of ${time} s is lost at ${JSON.stringify(point)}`);
    }
  }
}

const seeds = Array.from({ length: Number(process.env.GAMES ?? 12) }, (_, index) => index + 1);
// Game 73 has a first step on unloaded ground beside an obstacle's hole.
test.each([...new Set([...seeds, 73])])('game %d', (seed) => {
  const game = new Game(seed);
  const acts = [...Object.keys(game.acts), 'walk', 'walk', 'obstacle', 'send'];
  for (let round = 1; round <= 100; round++) {
    game.acts[game.random.pick(acts)]();
    if (round % 10 > 0) continue;
    expect(stateOf(game.sides[1].field)).toEqual(stateOf(game.field));
    game.expectNoneInvented(game.field, true);
    game.expectNoneInvented(game.client, false);
    game.expectNoneLost(game.field);
  }

  expect(game.steps.length).toBeGreaterThan(30);

  // With the ground as it began, and all the post delivered and sent back.
  for (const barrel of game.barrels) game.ground.removeBarrel(barrel);
  for (const column of [0, 1, 2]) for (const row of [0, 1, 2]) game.ground.load(column, row);
  game.sync();
  expect(stateOf(game.sides[1].field)).toEqual(stateOf(game.field));
  game.expectNoneLost(game.field);
  for (const bytes of [game.field.extract(), ...game.post, game.field.extract()]) game.client.merge(bytes);
  game.field.merge(game.client.extract());
  for (const field of [game.field, game.client]) {
    game.expectNoneInvented(field, true);
    game.expectNoneLost(field, field.time - game.field.time);
    const isErased = ({ scent, point }) =>
      game.erased.some((one) => one.scent === scent && groundDistance(one.point, point) === 0);
    expect(field.footprints().filter(isErased)).toEqual([]);
  }
  game.ground.destroy();
});
