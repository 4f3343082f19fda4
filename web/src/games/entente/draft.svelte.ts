/** An order that is being put together by taps. */
import type { Choice } from './choices';
import type { Verb } from './notation';

const unique = <Item>(items: Item[]) => items.filter((item, at) => items.indexOf(item) === at);

export class Draft {
  province = $state<string>();
  verb = $state<Verb>();
  taps = $state<string[]>([]);

  constructor(
    private readonly choices: () => Choice[],
    private readonly give: (order: string) => void,
  ) {}

  /** The provinces in which an order can be begun. */
  get starts(): string[] {
    return unique(this.choices().map(({ province }) => province));
  }

  get verbs(): Verb[] {
    return unique(this.own.map(({ verb }) => verb));
  }

  /** The provinces that can be tapped next. */
  get targets(): string[] {
    return unique(this.remaining.flatMap(({ taps }) => taps[this.taps.length] ?? []));
  }

  /** Whole orders that only a button can choose between. */
  get endings(): Choice[] {
    return this.remaining.filter(({ taps }) => taps.length === this.taps.length);
  }

  private get own(): Choice[] {
    return this.choices().filter(({ province }) => province === this.province);
  }

  private get remaining(): Choice[] {
    return this.own.filter(
      ({ verb, taps }) => verb === this.verb && this.taps.every((tap, at) => taps[at] === tap),
    );
  }

  /** With no province, or one that has no choices, this clears the draft. */
  begin(province?: string): void {
    this.province = this.starts.find((start) => start === province);
    this.verb = this.verbs[0];
    this.taps = [];
  }

  choose(verb: Verb): void {
    this.verb = verb;
    this.taps = [];
    this.finishIfPlain();
  }

  /** A second tap on the unit holds it. */
  tap(province: string): void {
    if (this.targets.includes(province)) {
      this.taps.push(province);
      this.finishIfPlain();
    } else if (province === this.province && this.verb === 'move' && this.verbs.includes('hold')) {
      this.choose('hold');
    } else {
      this.begin(province === this.province ? undefined : province);
    }
  }

  finish({ text }: Choice): void {
    this.begin();
    this.give(text);
  }

  private finishIfPlain(): void {
    const [only, another] = this.endings;
    if (only && !another) this.finish(only);
  }
}
