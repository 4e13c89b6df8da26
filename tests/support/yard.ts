// A small game: a stock navmesh in cells, with a dog that a crowd moves.
import { ScentField, Tracker, Trail } from 'navscent';
import { graphFromNavMesh, TrackerSteering } from 'navscent/recast';
import { Crowd } from 'recast-navigation';
import { boxes, stockNavMesh } from './meshes.js';
import { walk } from './trail-lines.js';

const TICK = 1 / 30;

export class Yard {
  readonly field;
  readonly crowd;
  readonly navMesh;
  /** What happens on every tick, by name. */
  readonly chores = new Map();

  /** 60 m by 40, with walls `[minX, minZ, maxX, maxZ]`. */
  constructor(options = {}, walls = []) {
    const soup = boxes([[0, -1, 0, 60, 0, 40], ...walls.map(([x0, z0, x1, z1]) => [x0, 0, z0, x1, 3, z1])]);
    const navMesh = (this.navMesh = stockNavMesh(soup, 'solo'));
    this.field = new ScentField(graphFromNavMesh(navMesh, { cellSize: 2 }), options);
    this.crowd = new Crowd(navMesh, { maxAgents: 2, maxAgentRadius: 0.6 });
  }

  /** Someone walks through these `[x, z]`, and stands at the last unless they vanish. */
  lay(scent, corners, vanishes = false) {
    const trail = new Trail(this.field, scent);
    const path = walk(...corners);
    for (const point of path) {
      this.field.advance(TICK);
      trail.moveTo(point);
    }
    if (!vanishes) this.chores.set(scent, () => trail.moveTo(path.at(-1)));
  }

  keepUp(scent, [x, z], strength, radius) {
    this.chores.set(scent, () => this.field.emit({ x, y: 0, z }, scent, strength, radius));
  }

  addDog([x, z], quarry, options) {
    const tracker = new Tracker(this.field, quarry, options);
    const agent = this.crowd.addAgent({ x, y: 0, z }, { radius: 0.4, maxSpeed: 4 });
    return { tracker, agent, steering: new TrackerSteering(tracker, agent) };
  }

  /** Returns the dog's place and decision on each tick. */
  run({ agent, steering }, seconds, until = () => false) {
    const log = [];
    while (log.length < seconds / TICK && !(log.length > 0 && until(log.at(-1)))) {
      this.crowd.update(TICK);
      this.field.advance(TICK);
      for (const chore of this.chores.values()) chore();
      log.push({ ...steering.update(), at: agent.position(), seconds: log.length * TICK });
    }
    return log;
  }
}

export const gapTo = ({ at }, [x, z]) => Math.hypot(at.x - x, at.z - z);
