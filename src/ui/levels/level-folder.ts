import type GUI from 'lil-gui';
import { buildSettingRanges, type BuildSettings } from '../../level/build-settings.js';
import type { App } from '../app.js';
import { addAction, explain } from '../panel-controls.js';
import type { Levels } from './levels.js';

const BUILD_CONTROLS: Record<keyof BuildSettings, [label: string, step: number, effect: string]> = {
  agentRadius: ['Agent radius, m', 0.05, 'Kept clear of walls and drops'],
  agentHeight: ['Agent height, m', 0.1, 'Headroom needed'],
  agentStep: ['Step, m', 0.05, 'The highest step that can be climbed'],
  agentSlope: ['Slope, degrees', 1, 'The steepest ground that can be walked'],
  polygonSize: ['Polygon size, m', 0.5, 'Smaller polygons draw a finer trail; large levels get larger ones'],
};
/** The share of an area that has a ceiling, from which it is cut open unasked. */
const INDOORS = 0.35;

/** The panel's controls for a user's own level. */
export function addLevelFolder(panel: GUI, { session, stage, notices }: App, levels: Levels): void {
  const folder = panel.addFolder('Your level').close();
  const { settings } = levels;
  const state = { scale: 'auto', area: 0, cutAway: false, cutHeight: 0 };
  const applyCut = (): void => {
    stage.view.cutHeight = state.cutAway && levels.own ? state.cutHeight - levels.own.loaded.offset.y : Infinity;
  };

  addAction(folder, 'Open a level…', 'A .glb, an .obj, or a .gltf with its .bin. It stays on your machine', () =>
    levels.pickFiles(),
  );
  const area = folder.add(state, 'area', {}).onChange((index: number) => levels.chooseArea(index));
  const cutAway = folder.add(state, 'cutAway').onChange(applyCut);
  const cutHeight = folder.add(state, 'cutHeight', 0, 1, 0.1).onChange(() => cutAway.setValue(true) && applyCut());
  explain(area, 'Hunt on', 'The connected areas of the level, the likeliest first').domElement.classList.add('wide');
  explain(cutAway, 'Cut away', 'Hide everything above the cut height, to see indoors');
  explain(cutHeight, 'Cut height, m', "In the level's own frame");

  const scale = folder.add(state, 'scale').onFinishChange((text: string) => {
    const value = Number(text.replace(',', '.'));
    if (/^\s*(auto)?\s*$/i.test(text)) settings.scale = 'auto';
    else if (Number.isFinite(value) && value > 0) settings.scale = value;
    else notices.tell(`Scale must be "auto" or a number above 0, not "${text}".`);
    scale.setValue(String(settings.scale));
  });
  explain(scale, 'Scale, m per unit', '"auto", or for example 0.01 for centimetres');
  explain(folder.add(settings, 'up', ['auto', 'y', 'z']), 'Up axis', 'Which axis of the file points up');
  const agent = folder.addFolder('Agent and polygon size').close();
  for (const key of Object.keys(BUILD_CONTROLS) as (keyof BuildSettings)[]) {
    const [label, step, effect] = BUILD_CONTROLS[key];
    explain(agent.add(settings, key, ...buildSettingRanges[key], step), label, effect);
  }
  addAction(folder, 'Rebuild', 'Build the last level again with these settings', () => levels.rebuild());
  addAction(folder, 'Export navmesh', "For recast-navigation's importNavMesh", () => levels.exportNavMesh());

  session.on(['ground'], () => {
    const { own } = levels;
    for (const control of [area, cutAway, cutHeight]) control.show(own !== undefined);
    if (own) {
      const { areas } = own.loaded;
      const [lowest, highest] = own.loaded.report(own.area).heightRange;
      const headroom = own.settings.agentHeight;
      const names = areas.map(({ kind, walkableArea }, index) => [
        `${index + 1}: ${Math.round(walkableArea)} m², ${kind}`,
        index,
      ]);
      area.options(Object.fromEntries(names));
      cutHeight.min(Math.floor(lowest)).max(Math.ceil(highest + 8 * headroom));
      state.area = own.area;
      state.cutAway = areas[own.area].covered > INDOORS;
      state.cutHeight = Math.round((highest + headroom) * 10) / 10;
      for (const control of folder.controllers) control.updateDisplay();
      folder.open();
    }
    applyCut();
  });
}
