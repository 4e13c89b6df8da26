/** Runs in the page: the parts that leave the screen or lie over one another. */
export function layoutFaults() {
  const parts = [
    'header',
    '#tools',
    '#controls',
    '#views',
    '#legend',
    '#nose',
    '#navmesh',
    '#hint',
    '#timeline',
    '#outcome .card',
    '#verdict .card',
    '#odds',
    '#stick',
    '#compass',
    '#fox-decoy',
  ];
  const boxes = [...parts, '#panel']
    .filter((name) => document.querySelector(name)?.checkVisibility({ visibilityProperty: true }))
    .map((name) => ({ name, box: document.querySelector(name).getBoundingClientRect() }))
    .filter(({ box }) => box.width > 0);
  const faults = [];
  for (const [index, { name, box }] of boxes.entries()) {
    if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight)
      faults.push(`${name} is cut`);
    for (const { name: otherName, box: other } of boxes.slice(0, index)) {
      const meet = box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom;
      // The folded panel sits in a corner of the header.
      if (meet && !(name === '#panel' && otherName === 'header')) faults.push(`${name} covers ${otherName}`);
    }
  }
  const timeline = boxes.find(({ name }) => name === '#timeline');
  if (timeline?.box.width < 150) faults.push('#timeline is squeezed');
  const tiny = Array.from(document.querySelectorAll('#dock *, #pins *')).filter(
    (part) => part.textContent && part.checkVisibility() && parseFloat(getComputedStyle(part).fontSize) < 12,
  );
  faults.push(...tiny.map(({ textContent }) => `"${textContent}" is under 12 px`));
  if (document.documentElement.scrollWidth > innerWidth) faults.push('the page scrolls sideways');
  return faults;
}
