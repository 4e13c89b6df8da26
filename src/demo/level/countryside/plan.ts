import description from '../../../../assets/countryside.json';

/** The level as data. Metres; north is −z, and the opening camera looks from the south. */
export type Plan = typeof description;
export const plan: Plan = description;

export interface Rectangle {
  readonly west: number;
  readonly east: number;
  readonly north: number;
  readonly south: number;
}

const mazeSide = ((plan.maze.plan.length - 1) / 2) * plan.maze.pitch;

export const mazeBounds: Rectangle = {
  west: plan.maze.west,
  east: plan.maze.west + mazeSide,
  north: plan.maze.north,
  south: plan.maze.north + mazeSide,
};

/** 0 inside. */
export function distanceToRectangle(area: Rectangle, x: number, z: number): number {
  return Math.sqrt(Math.max(area.west - x, 0, x - area.east) ** 2 + Math.max(area.north - z, 0, z - area.south) ** 2);
}

export function distanceToTrack(x: number, z: number): number {
  let nearest = Infinity;
  for (const track of plan.tracks) {
    for (let i = 1; i < track.length; i++) {
      const ax = track[i - 1][0];
      const az = track[i - 1][1];
      const dx = track[i][0] - ax;
      const dz = track[i][1] - az;
      const t = Math.min(1, Math.max(0, ((x - ax) * dx + (z - az) * dz) / (dx * dx + dz * dz)));
      nearest = Math.min(nearest, (x - ax - t * dx) ** 2 + (z - az - t * dz) ** 2);
    }
  }
  return Math.sqrt(nearest);
}
