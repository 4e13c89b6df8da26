import type { AnimalView } from '../view.js';

/** Of its patience: how long a pack is left to search with no trail in mind at all. */
const AT_RANDOM = 0.6;
/** How many times stronger drift must get to be news. */
const RISE = 1.5;

/** The one rule that calls a pack off, whatever its strategy: it has gone too long without news of its quarry. */
export class PackNews {
  /** Seconds since the last news, and for which every hound has searched at random or given up. */
  private wait = 0;
  private blind = 0;
  /** For each scent, when its freshest footprint so far was laid, and its strongest drift since that was met. */
  private readonly best = new Map<string, { laidAt: number; drift: number }>();

  /** News is a sight of the quarry, a footprint fresher than any before, or drift or a plume that is stronger. */
  note(hounds: readonly AnimalView[], time: number, seconds: number): void {
    // A pack that is at the meat is not looking.
    if (!hounds.some(({ activity }) => activity === 'baited')) this.wait += seconds;
    for (const hound of hounds) if (this.hasNews(hound, time)) this.wait = 0;
    const isBlind = hounds.every(({ activity }) => activity === 'searching' || activity === 'gave-up');
    this.blind = isBlind ? this.blind + seconds : 0;
  }

  hasRunOut(patience: number): boolean {
    return this.wait >= patience || this.blind >= AT_RANDOM * patience;
  }

  private hasNews({ activity, decision }: AnimalView, time: number): boolean {
    if (activity === 'chasing') return true;
    if (decision?.scent === undefined || activity === 'baited') return false;
    const before = this.best.get(decision.scent) ?? { laidAt: -Infinity, drift: 0 };
    let { laidAt, drift } = before;
    for (const { kind, strength, age } of decision.smelled) {
      if (age !== null) laidAt = Math.max(laidAt, time - age);
      else if (kind === 'drift') drift = Math.max(drift, strength);
    }
    drift = Math.max(drift, decision.air?.strength ?? 0);
    const isNews = laidAt > before.laidAt + 1 || drift > before.drift * RISE;
    if (isNews) this.best.set(decision.scent, { laidAt, drift });
    return isNews;
  }
}
