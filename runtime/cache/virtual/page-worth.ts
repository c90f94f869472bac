import { checkpointOf } from './checkpoint.ts';

/** For each page table entry, the pixels that asked for it, summed over the last few frames. */
export class PageWorth {
  /** The first `count` are the entries whose sum is above 0. */
  readonly entries: Int32Array;
  count = 0;
  private readonly sums: Int32Array;
  /** What each of the frames added, in a ring. */
  private readonly shares: Int32Array[];
  private frame = 0;

  constructor(tableEntries: number, frames: number) {
    this.entries = new Int32Array(tableEntries);
    this.sums = new Int32Array(tableEntries);
    this.shares = Array.from({ length: frames }, () => new Int32Array(tableEntries));
  }

  /** Returns a function that brings back what is asked for now. */
  checkpoint(): () => void {
    const { count, frame } = this;
    const restore = checkpointOf([this.entries, this.sums, ...this.shares]);
    return () => {
      restore();
      this.count = count;
      this.frame = frame;
    };
  }

  /** Forgets the oldest frame. */
  beginFrame(): void {
    this.frame = (this.frame + 1) % this.shares.length;
    const { entries, sums } = this;
    const oldest = this.shares[this.frame];
    let kept = 0;
    for (let index = 0; index < this.count; index++) {
      const entry = entries[index];
      sums[entry] -= oldest[entry];
      oldest[entry] = 0;
      if (sums[entry] > 0) entries[kept++] = entry;
    }
    this.count = kept;
  }

  /** In place of `beginFrame`, for a frame that would add just what the oldest did. */
  repeatFrame(): void {
    this.frame = (this.frame + 1) % this.shares.length;
  }

  add(entry: number, pixels: number): void {
    if (this.sums[entry] === 0) this.entries[this.count++] = entry;
    this.sums[entry] += pixels;
    this.shares[this.frame][entry] += pixels;
  }

  of(entry: number): number {
    return this.sums[entry];
  }
}
