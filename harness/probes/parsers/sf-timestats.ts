import { findNumber, lines } from './text.ts';

export type TimeStats = { displayOnMs: number | null; layers: { name: string; frames: number }[] };

/** `dumpsys SurfaceFlinger --timestats -dump`. Its own `averageFPS` reads high, since it cuts intervals to whole milliseconds. */
export function parseTimeStats(text: string): TimeStats {
  const [whole, ...blocks] = text.split(/^[ \t]*layerName = /m).map(lines);
  const frames = new Map<string, number>();
  // A layer has a block for each refresh rate.
  for (const [name = '', ...rows] of blocks)
    frames.set(name, (frames.get(name) ?? 0) + (findNumber(rows, /^totalFrames = (\d+)/) ?? 0));
  return {
    displayOnMs: findNumber(whole, /^displayOnTime = (\d+)/),
    layers: [...frames].map(([name, count]) => ({ name, frames: count })),
  };
}
