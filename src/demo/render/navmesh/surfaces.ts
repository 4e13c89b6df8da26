import { Area } from '../../level/level.js';

/** By area id. The colours are dark, so that any scent shows on them. */
export const surfaces: Readonly<Record<number, { readonly name: string; readonly colour: string }>> = {
  [Area.grass]: { name: 'Open ground', colour: '#1f3a3c' },
  [Area.stone]: { name: 'Stone', colour: '#4f5266' },
  [Area.water]: { name: 'Water', colour: '#1c4690' },
  [Area.roofed]: { name: 'Under a roof', colour: '#553a35' },
  [Area.roofedStone]: { name: 'Stone under a roof', colour: '#5c4a5c' },
  [Area.gate]: { name: 'Gateway', colour: '#8a3d63' },
};

export const surfaceColour = (areaId: number): string => surfaces[areaId].colour;
