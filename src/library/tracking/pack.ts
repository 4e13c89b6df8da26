import { checkRange, describe, merge, refuse } from '../scent/check.js';
import { checkField, type ScentField } from '../scent/field/field.js';
import { distance } from '../scent/point.js';
import { readSave, writeSave, type Bytes } from '../scent/saves/save-file.js';
import { frontOf, type Memory } from './memory.js';
import type { Call, Situation } from './situation.js';
import { Tracker, type SavedTracker } from './tracker.js';

export type PackOptions = Partial<PackSettings>;

interface PackSettings {
  /** Metres, in a straight line, over which a bay is heard. Default 40. */
  readonly earshot: number;
}

interface SavedPack {
  options: PackOptions;
  calls: Call[];
  members: SavedTracker[];
}

/** Seconds for which a bay can be answered. */
const CALL_LASTS = 1.5;
/** Seconds by which a caller's trail must be fresher than the listener's own. */
const HOTTER_BY = 0.5;
/** Packmates that a hound keeps track of at once, so that a decision costs no more in a larger pack. */
const MOST_COMPANY = 4;

/** Trackers that share the work: they share a belief about a lost trail and so spread out, and one that has the trail calls the others. */
export class Pack {
  private settings: PackSettings = { earshot: 40 };
  private trackers: readonly Tracker[] = [];
  private calls: Call[] = [];

  constructor(members: readonly Tracker[] = [], options: PackOptions = {}) {
    this.configure(options);
    if (typeof members?.[Symbol.iterator] !== 'function') refuse('members', members, 'a list of trackers');
    // All are checked before any leaves its pack.
    for (const member of Array.from(members, checkMember)) this.add(member);
  }

  /** Opens what `save` made, members included, on the field that was saved with it. */
  static load(field: ScentField, bytes: Bytes): Pack {
    const { head, version } = readSave<SavedPack>('pack', checkField(field).graph, bytes);
    const { options, calls, members } = head;
    const trackers = members.map((member) => Tracker.restore(field, member, version));
    const pack = new Pack(trackers, options);
    pack.calls = calls;
    return pack;
  }

  get members(): readonly Tracker[] {
    return this.trackers;
  }

  get options(): PackSettings {
    return this.settings;
  }

  configure(options: PackOptions): void {
    const { earshot } = merge('options', this.settings, options);
    this.settings = Object.freeze({ earshot: checkRange('earshot', earshot, 0, Infinity) });
  }

  /** The tracker leaves any pack that it was in. */
  add(tracker: Tracker): void {
    checkMember(tracker);
    if (tracker.pack instanceof Pack) tracker.pack.remove(tracker);
    tracker.pack = this;
    this.trackers = [...this.trackers, tracker];
  }

  remove(tracker: Tracker): void {
    if (checkMember(tracker).pack === this) tracker.pack = undefined;
    this.trackers = this.trackers.filter((member) => member !== tracker);
  }

  save(): Uint8Array {
    const members = this.trackers.map((tracker) => tracker.describe());
    const head: SavedPack = { options: this.settings, calls: this.calls, members };
    return writeSave('pack', this.trackers[0]?.field.graph, head);
  }

  /** @internal */
  bay({ memory, position, now }: Situation): void {
    if (memory.scent === undefined) return;
    this.calls = this.calls.filter(({ time }) => now - time <= CALL_LASTS);
    this.calls.push({ scent: memory.scent, position, time: now, trailTime: frontOf(memory) });
  }

  /** @internal */
  callFor({ memory, position, now, quarry }: Situation): Call | undefined {
    let hottest: Call | undefined;
    for (const call of this.calls) {
      if (now - call.time > CALL_LASTS || distance(position, call.position) > this.settings.earshot) continue;
      const known = Math.max(frontOf(memory), frontOf(memory, call.scent)) + HOTTER_BY;
      if (quarry.has(call.scent) && call.trailTime > Math.max(known, hottest?.trailTime ?? -Infinity)) hottest = call;
    }
    return hottest;
  }

  /** @internal */
  companyOf(listener: Memory, quarry: ReadonlySet<string>): Memory[] {
    const company: { memory: Memory; metres: number }[] = [];
    for (const { memory, scents } of this.trackers) {
      if (memory === listener || !memory.check.belief || !memory.position || !listener.position) continue;
      const metres = distance(memory.position, listener.position);
      // What a packmate has sniffed only counts if it would have taken up the listener's trail there.
      const seeksTheSame = (): boolean => [...quarry].every((scent) => scents.has(scent));
      if (metres <= this.settings.earshot && seeksTheSame()) company.push({ memory, metres });
    }
    return company
      .sort((a, b) => a.metres - b.metres)
      .slice(0, MOST_COMPANY)
      .map(({ memory }) => memory);
  }
}

function checkMember(tracker: Tracker): Tracker {
  if (tracker instanceof Tracker) return tracker;
  throw new TypeError(`A pack member must be a Tracker, not ${describe(tracker)}`);
}
