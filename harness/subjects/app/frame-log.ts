/** Joins the short histories that SurfaceFlinger gives into one record of when frames reached the screen. */

/** A present time can be corrected between two reads, by less than this share of a refresh. */
const SAME_FRAME = 0.45;

export interface Window {
  /** Of each frame whose interval reaches into the window. */
  frameMs: number[];
  /** The part of the window about which nothing is known. */
  missingMs: number;
}

export class FrameLog {
  /** No frame is missing within a stretch. In milliseconds. */
  readonly #stretches: number[][] = [];

  get firstMs(): number | undefined {
    return this.#stretches[0]?.[0];
  }

  get lastMs(): number | undefined {
    return this.#stretches.at(-1)?.at(-1);
  }

  /** A history that does not reach back to the last known frame starts a new stretch. */
  add(presentNs: number[], periodNs: number): void {
    const timesMs = [...new Set(presentNs)].map((ns) => ns / 1e6).sort((a, b) => a - b);
    const [lastMs = -Infinity, slackMs] = [this.lastMs, (SAME_FRAME * periodNs) / 1e6];
    const fresh = timesMs.filter((ms) => ms > lastMs + slackMs);
    if (fresh.length < timesMs.length) {
      const stretch = this.#stretches[this.#stretches.length - 1];
      stretch[stretch.length - 1] = timesMs.findLast((ms) => Math.abs(ms - lastMs) <= slackMs) ?? lastMs;
      stretch.push(...fresh);
    } else if (fresh.length > 0) this.#stretches.push(fresh);
  }

  between(fromMs: number, toMs: number): Window {
    const frameMs: number[] = [];
    let seenMs = 0;
    for (const stretch of this.#stretches)
      for (let at = 1; at < stretch.length; at++) {
        const overlapMs = Math.min(stretch[at], toMs) - Math.max(stretch[at - 1], fromMs);
        if (overlapMs <= 0) continue;
        frameMs.push(Math.round((stretch[at] - stretch[at - 1]) * 1e4) / 1e4);
        seenMs += overlapMs;
      }
    return { frameMs, missingMs: Math.max(0, Math.round(toMs - fromMs - seenMs)) };
  }
}
