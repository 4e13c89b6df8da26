import type { Controller, GUI } from 'lil-gui';
import { buildSettingRanges, type BuildSettings } from '../../level/build-settings.js';
import { defaultLevelSettings, scaleFromText, type LevelSettings } from '../../level/files/level-settings.js';
import type { App } from '../app.js';
import { addAction, explain } from '../panel-controls.js';
import { contentsList } from './contents-list.js';
import type { Levels } from './levels.js';
import { nameOfArea } from './other-areas.js';

const BUILD_CONTROLS: Record<keyof BuildSettings, [label: string, step: number, effect: string]> = {
  agentRadius: ['Agent radius, m', 0.05, 'Kept clear of walls and drops'],
  agentHeight: ['Agent height, m', 0.1, 'Headroom needed'],
  agentStep: ['Step, m', 0.05, 'The highest step that can be climbed'],
  agentSlope: ['Slope, degrees', 1, 'The steepest ground that can be walked'],
  polygonSize: ['Polygon size, m', 0.5, 'Smaller polygons draw a finer trail; large levels get larger ones'],
};

/** The panel's controls for the user's level. They show what is in force, until the user edits them. */
export function addLevelFolder(panel: GUI, app: App, levels: Levels): GUI {
  const { session, notices } = app;
  const folder = panel.addFolder('Your level').close();
  const { cut } = levels;
  const shown = { ...defaultLevelSettings, scale: 'auto', area: 0 };
  /** What waits for Rebuild. */
  let edits: Partial<LevelSettings> = {};
  let inForce = { ...shown };
  const edit = (key: keyof LevelSettings) => (value: unknown) =>
    void ((edits = { ...edits, [key]: value }), markEdits());
  const markEdits = (): void => {
    const isEdited = ({ property }: Controller): boolean =>
      property in edits && String(Reflect.get(edits, property)) !== String(Reflect.get(inForce, property));
    const controls = folder.controllersRecursive();
    for (const control of controls) control.domElement.classList.toggle('edited', isEdited(control));
    const isDue = rebuild.domElement.classList.toggle('due', controls.some(isEdited));
    rebuild.name(isDue ? 'Rebuild to apply the marked settings' : 'Rebuild');
  };

  const open = addAction(
    folder,
    'Open a level…',
    'A .glb, an .fbx, an .obj, or a .gltf with its .bin. It stays on your machine',
    () => levels.pickFiles(),
  );
  const area = folder.add(shown, 'area', {}).onChange((index: number) => levels.chooseArea(index));
  explain(area, 'Hunt on', 'The connected areas of the level, the likeliest first').domElement.classList.add('wide');
  explain(folder.add(levels.isChoosingArea, 'value'), 'Show other areas', 'Chequers them; click one to hunt there');
  explain(
    folder.add(cut.fadesRoofs, 'value'),
    'Fade roofs',
    'See through all that is overhead, and not only what hides the pack',
  );
  explain(folder.add(cut.isOn, 'value'), 'Cut away', 'Hide all above the cut height, and what stands there');
  const cutHeight = explain(folder.add(cut, 'height', 0, 1, 0.1), 'Cut height, m', "In the level's own frame");

  const scale = folder.add(shown, 'scale').onFinishChange((text: string) => {
    const value = scaleFromText(text);
    if (value) edit('scale')(value);
    else notices.tell(`Scale must be "auto", or a number above 0 such as 0.01 or 1/64, not "${text}".`);
    scale.setValue(String(edits.scale ?? levels.own?.given.scale ?? 'auto'));
  });
  explain(scale, 'Scale, m per unit', '"auto", or for example 0.01 for centimetres');
  explain(
    folder.add(shown, 'up', ['auto', 'y', 'z']).onChange(edit('up')),
    'Up axis',
    'Which axis of the file points up',
  );
  const baked = folder.add(shown, 'baked', ['auto', true, false]).onChange(edit('baked'));
  explain(baked, 'Baked navmesh', 'Whether the file is a navmesh already, to be used as it is');
  const agent = folder.addFolder('Agent and polygon size').close();
  for (const key of Object.keys(BUILD_CONTROLS) as (keyof BuildSettings)[]) {
    const [label, step, effect] = BUILD_CONTROLS[key];
    explain(agent.add(shown, key, ...buildSettingRanges[key], step).onChange(edit(key)), label, effect);
  }
  const rebuild = addAction(
    folder,
    'Rebuild',
    'Build the level on screen again with these settings',
    () => void levels.rebuild(edits),
  );
  const contents = contentsList(app, (names) => void levels.rebuild((edits = { ...edits, ...names })));
  folder.addFolder('Objects and materials').close().$children.append(contents.element);
  const save = addAction(folder, 'Export navmesh', "For recast-navigation's importNavMesh", () =>
    levels.exportNavMesh(),
  );

  const showInForce = (): void => {
    const { own } = levels;
    edits = {};
    for (const child of folder.children) child.show(own !== undefined || child === open || child === save);
    if (!own) return;
    const { areas, settings } = own.loaded;
    const { scale: typed = 'auto', up = 'auto', baked: isBaked = 'auto' } = own.given;
    const [lowest, highest] = own.loaded.report(own.area).heightRange;
    Object.assign(shown, settings, { scale: String(typed), up, baked: isBaked, area: own.area });
    inForce = { ...shown };
    markEdits();
    contents.show(own.loaded);
    area.options(Object.fromEntries(areas.map((one, index) => [nameOfArea(one, index), index])));
    cutHeight.min(Math.floor(lowest)).max(Math.ceil(highest + 8 * settings.agentHeight));
    for (const control of folder.controllersRecursive()) control.updateDisplay();
    folder.open();
  };
  levels.onSettled = showInForce;
  session.groundInUse.subscribe(showInForce);
  return folder;
}
