import type { TileSet } from './tile-set.ts';

/** Two seconds of a script. It is more than a saturated batch, and than a cache lags behind the camera. */
export const LEG_FRAMES = 120;
/** A route whose tiles come to less stays in main memory, and reads nothing while it is played. */
const WHOLE_ROUTE_BYTES = 96e6;

export function legOf(frame: number): number {
  return Math.floor(frame / LEG_FRAMES);
}

/**
 * Keeps the tiles of three legs of a long route in main memory: the camera's, the last and the next. What is held
 * depends on the frame alone, so every trial uploads the same tiles.
 */
export class Legs {
  wholeRouteBytes = WHOLE_ROUTE_BYTES;
  private readonly sets: TileSet<unknown>[];
  private isLong = false;
  /** A camera that stands still has one leg, however many frames it draws. */
  private lastLeg = 0;
  private current = NaN;
  private loading?: Promise<void>;

  constructor(sets: TileSet<unknown>[]) {
    this.sets = sets;
  }

  /** Notes which tiles `planLeg` asks for in each leg, and ends with the first frame's at hand. */
  async plan(
    firstFrame: number,
    lastFrame: number,
    planLeg: (first: number, last: number) => Promise<void>,
  ): Promise<void> {
    const { sets } = this;
    await this.loading;
    this.current = NaN;
    this.lastLeg = legOf(lastFrame);
    for (let leg = legOf(firstFrame); leg <= legOf(lastFrame); leg++) {
      for (const set of sets) set.record(leg);
      await planLeg(Math.max(leg * LEG_FRAMES, firstFrame), Math.min((leg + 1) * LEG_FRAMES - 1, lastFrame));
      this.isLong ||=
        leg > legOf(firstFrame) && sets.reduce((sum, set) => sum + set.loadedBytes, 0) > this.wholeRouteBytes;
      if (this.isLong) await this.hold(leg, leg);
    }
    for (const set of sets) set.record(undefined);
    await this.rewind(firstFrame);
  }

  /** Call it before a frame is drawn. It gives a promise only if the frame must wait for its tiles. */
  readonly reach = (frame: number): Promise<void> | undefined => {
    const leg = Math.min(legOf(frame), this.lastLeg);
    if (!this.isLong || leg === this.current) return undefined;
    if (leg !== this.current + 1 || this.loading) return this.catchUp(leg);
    this.enter(leg);
    return undefined;
  };

  /** Before timed frames, which should begin with the next leg loaded too. */
  async rewind(frame: number): Promise<void> {
    await this.reach(frame);
    await this.loading;
  }

  private async catchUp(leg: number): Promise<void> {
    await this.loading;
    await this.hold(leg - 1, leg);
    this.enter(leg);
  }

  private enter(leg: number): void {
    this.current = leg;
    this.loading = this.hold(leg - 1, leg + 1).then(() => (this.loading = undefined));
  }

  private async hold(first: number, last: number): Promise<void> {
    await Promise.all(this.sets.map((set) => set.hold(first, last)));
  }
}
