import { Pack, type Point } from 'navscent';
import { ahead, distance, nearest } from '../basics/space.js';
import type { Species } from '../view.js';
import type { Animal } from './animal.js';
import { Deer } from './deer.js';
import { Forager } from './forager.js';
import { Hound, type Orders } from './hound.js';
import { Prey } from './prey.js';
import type { Surroundings } from './surroundings.js';

/** Metres from the nearest hound at which new prey turns up: unseen, but near enough to be found. */
const SPAWN_DISTANCE = 17;
const HERD_SIZE = 5;

/** Who is in the world. Every list is replaced, never changed, so it can be walked while animals come and go. */
export class Population {
  hounds: readonly Hound[] = [];
  prey: readonly Prey[] = [];
  deer: readonly Deer[] = [];
  all: readonly Animal[] = [];
  readonly pack = new Pack();
  private readonly born: Record<Species, number> = { hound: 0, fox: 0, hare: 0, deer: 0 };
  private nextId = 1;

  /** Unless the pack `huntsAll` prey, it has one quarry and any that is placed by hand; the rest only cross its trail. */
  constructor(
    private readonly surroundings: Surroundings,
    private readonly huntsAll: boolean,
  ) {}

  /** One with a round of its own heeds no bay until it has met the scent itself. */
  addHound(
    position = this.beside(this.hounds.at(0)?.position ?? this.surroundings.terrain.ground.home),
    orders: Orders = { patrol: [] },
    Kind = Hound,
  ): Hound {
    const hound = this.admit(Kind, 'hound', position);
    this.hounds = [...this.hounds, hound];
    const joinPack = (): void => void (this.pack.members.includes(hound.tracker) || this.pack.add(hound.tracker));
    hound.brief(orders, joinPack);
    if (orders.patrol.length === 0) joinPack();
    return hound;
  }

  /** Foxes and hares take turns unless told otherwise. */
  addPrey(position = this.awayFromHounds(), species?: Exclude<Species, 'hound'>, Kind = Prey): Prey {
    const foxes = this.prey.filter((other) => other.species === 'fox').length;
    const prey = this.admit(Kind, species ?? (foxes * 2 > this.prey.length ? 'hare' : 'fox'), position);
    prey.company = this;
    prey.wanted = this.huntsAll || (this.prey.length === 0 && Kind !== Forager);
    this.prey = [...this.prey, prey];
    return prey;
  }

  addDeer(position?: Point): Deer {
    const { terrain, random } = this.surroundings;
    const leader = this.deer[this.deer.length - (this.deer.length % HERD_SIZE)];
    const start = position ?? (leader ? this.beside(leader.position) : terrain.choose(random, () => 0).position);
    const deer = this.admit(Deer, 'deer', start);
    deer.leader = leader;
    this.deer = [...this.deer, deer];
    return deer;
  }

  remove(animal: Animal): void {
    const without = <T>(list: readonly T[]): T[] => list.filter((other) => other !== animal);
    animal.leave();
    if (animal instanceof Hound) this.pack.remove(animal.tracker);
    for (const deer of this.deer) if (deer.leader === animal) deer.leader = undefined;
    [this.hounds, this.prey, this.deer, this.all] = [
      without(this.hounds),
      without(this.prey),
      without(this.deer),
      without(this.all),
    ];
  }

  /** Adds animals, or removes the newest, until the numbers are those of the settings. */
  matchSettings(): void {
    const { hounds, prey, bystanders } = this.surroundings.settings;
    const surplus = [...this.hounds.slice(hounds), ...this.prey.slice(prey), ...this.deer.slice(bystanders)];
    for (const animal of surplus) if (!animal.steered) this.remove(animal);
    while (this.hounds.length < hounds) this.addHound();
    while (this.prey.length < prey) this.addPrey();
    while (this.deer.length < bystanders) this.addDeer();
  }

  /** Open ground a stride or two from a point, on its side of any wall. */
  beside(point: Point): Point {
    const { terrain, random } = this.surroundings;
    const centre = terrain.snap(point, 8) ?? terrain.spotOn(terrain.refs[0]);
    const spot = terrain.snap(ahead(centre.position, random.between(0, 2 * Math.PI), random.between(1, 2.5)));
    return spot && terrain.canSee(centre, spot.position) ? spot.position : centre.position;
  }

  private awayFromHounds(): Point {
    const { terrain, random } = this.surroundings;
    const offBy = (centre: Point): number => {
      const hound = nearest(this.hounds, centre);
      return hound ? Math.abs(distance(hound.position, centre) - SPAWN_DISTANCE) : 0;
    };
    return terrain.choose(random, offBy).position;
  }

  private admit<T extends Animal>(
    Kind: new (surroundings: Surroundings, id: number, species: Species, serial: number, start: Point) => T,
    species: Species,
    position: Point,
  ): T {
    const animal = new Kind(this.surroundings, this.nextId++, species, ++this.born[species], position);
    animal.applySettings();
    this.all = [...this.all, animal];
    return animal;
  }
}
