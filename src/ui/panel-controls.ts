import type GUI from 'lil-gui';
import type { Controller } from 'lil-gui';

/** Gives a control its label and tooltip. */
export function explain(control: Controller, label: string, tooltip: string): Controller {
  control.name(label).domElement.title = tooltip;
  return control;
}

export function addAction(folder: GUI, label: string, tooltip: string, act: () => void): Controller {
  return explain(folder.add({ act }, 'act'), label, tooltip);
}
