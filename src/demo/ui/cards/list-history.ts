import type { ScentField, ScentRecord } from 'navscent';
import { scentColour, scentRange } from '../../render/palette.js';
import { el } from '../dom.js';
import { maskedBelow } from './polygon-list.js';

interface Sample {
  readonly time: number;
  readonly records: readonly ScentRecord[];
  readonly threshold: number;
}

const SECONDS = 30;
/** Pixels, at twice the size shown. */
const PLOT = { width: 520, height: 130, left: 56, floor: 102 };

/** Plots one polygon's strengths since it was pinned, on a logarithmic scale, so that decay is a straight line. */
export class ListHistory {
  readonly element = el('canvas', {
    width: String(PLOT.width),
    height: String(PLOT.height),
    role: 'img',
    'aria-label': 'Strength over time',
  });
  private samples: Sample[] = [];
  private ref: number | undefined;

  forget(): void {
    this.samples = [];
  }

  /** After a rewind, what came later is dropped. */
  add(field: ScentField, ref: number, now: number): void {
    const records = field.records(ref);
    const earlier = ref === this.ref ? this.samples.filter(({ time }) => time < now && time >= now - SECONDS) : [];
    this.samples = [...earlier, { time: now, records, threshold: maskedBelow(field, records) }];
    this.ref = ref;
    this.draw();
  }

  private draw(): void {
    const { samples } = this;
    const pen = this.element.getContext('2d');
    if (!pen) return;
    const { width, height, left, floor } = PLOT;
    const { faintest, strongest } = scentRange;
    const top = 2 * Math.max(strongest, ...samples.map(({ records }) => records.at(0)?.strength ?? 0));
    const yOf = (strength: number): number =>
      floor * (1 - Math.max(0, Math.log(strength / faintest) / Math.log(top / faintest)));
    const plot = (colour: string, dashes: number[], strengthIn: (sample: Sample) => number): void => {
      const points = samples.map((one) => [
        left + ((width - left - 5) * (one.time - samples[0].time)) / SECONDS,
        yOf(strengthIn(one)),
      ]);
      pen.strokeStyle = pen.fillStyle = colour;
      pen.setLineDash(dashes);
      pen.beginPath();
      for (const [x, y] of points) pen.lineTo(x, y);
      pen.stroke();
      const [x, y] = points[points.length - 1];
      if (dashes.length === 0) pen.fillRect(x - 4, y - 4, 8, 8);
    };
    pen.clearRect(0, 0, width, height);
    pen.font = '20px system-ui, sans-serif';
    pen.textAlign = 'right';
    pen.fillStyle = '#b9b3d0';
    pen.fillText(`Strength over ${SECONDS} s`, width, height - 5);
    for (const strength of top > 100 ? [0.01, 1, 100] : [0.01, 0.1, 1]) {
      pen.fillRect(left, yOf(strength), width, 0.4);
      pen.fillText(String(strength), left - 10, yOf(strength) + 7);
    }
    pen.lineWidth = 2;
    plot('#ffffff', [6, 6], ({ threshold }) => threshold);
    pen.lineWidth = 4;
    for (const scent of new Set(samples.flatMap(({ records }) => records.map((record) => record.scent)))) {
      plot(scentColour(scent), [], ({ records }) => records.find((record) => record.scent === scent)?.strength ?? 0);
    }
  }
}
