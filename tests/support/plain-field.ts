/**
 * The model written plainly, on a grid of square cells: record objects, a sort on each deposit, and every polygon swept
 * twice a second. It is the benchmark's baseline and the tests' oracle.
 */
export class PlainField {
  time = 0;
  sweeps = 0;

  constructor(graph, cellSize, options) {
    this.options = options;
    this.share = (options.diffusion * 0.5) / cellSize ** 2;
    this.neighbours = Array.from(graph.refs, (ref) => graph.neighbours(ref));
    this.lists = this.neighbours.map(() => []);
    this.decayedAt = this.neighbours.map(() => 0);
  }

  records(ref, now = this.time) {
    const list = this.lists[ref];
    if (list.length > 0) {
      const { halfLife, scents } = this.options;
      const seconds = now - this.decayedAt[ref];
      const left = 0.5 ** (seconds / halfLife);
      for (const record of list) {
        const own = scents?.[record.scent]?.halfLife;
        record.strength *= own ? 0.5 ** (seconds / own) : left;
      }
      if (scents) this.tidy(list);
      while (list.length > 0 && list[list.length - 1].strength < this.options.faintest) list.pop();
    }
    this.decayedAt[ref] = now;
    return list;
  }

  deposit(ref, scent, strength) {
    if (strength < this.options.faintest) return;
    const list = this.records(ref);
    const record = list.find((other) => other.scent === scent);
    if (record && record.time !== null && strength < record.strength / 50) return;
    if (record) Object.assign(record, { strength: Math.max(record.strength, strength), time: this.time });
    else list.push({ scent, strength, time: this.time });
    this.tidy(list);
  }

  strength(ref, scent) {
    return this.records(ref).find((record) => record.scent === scent)?.strength ?? 0;
  }

  advance(seconds) {
    this.time += seconds;
    while ((this.sweeps + 1) * 0.5 <= this.time + 1e-6) this.sweep(++this.sweeps * 0.5);
  }

  sweep(now) {
    for (let ref = 0; ref < this.lists.length; ref++) this.records(ref, now);
    this.lists = this.lists.map((list, ref) => {
      const kept = 1 - this.share * this.neighbours[ref].length;
      const next = list.map(({ scent, strength, time }) => ({ scent, strength: strength * kept, time }));
      for (const other of this.neighbours[ref]) {
        for (const { scent, strength } of this.lists[other]) {
          const record = next.find((known) => known.scent === scent);
          if (record) record.strength += strength * this.share;
          else next.push({ scent, strength: strength * this.share, time: null });
        }
      }
      // Drift takes no footprint's place.
      const footprints = this.tidy(next.filter(({ time }) => time !== null));
      const drift = this.tidy(next.filter(({ time }) => time === null));
      return this.tidy([...footprints, ...drift].slice(0, this.options.capacity));
    });
  }

  tidy(list) {
    list.sort((a, b) => b.strength - a.strength);
    while (list.length > this.options.capacity || list.at(-1)?.strength < this.options.faintest) list.pop();
    return list;
  }
}
