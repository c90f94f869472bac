/** Takes a launched app through its measured window. */
import type { OwnApp } from '../../../scenarios/app.ts';
import { pause } from '../../../system/pause.ts';
import { PageError } from '../program.ts';
import type { Compositor } from './compositor.ts';
import type { AppProcess } from './process.ts';

/** Android 16 keeps 64 frames, which is 0.53 s at 120 Hz. */
const POLL_MS = 200;
/** The log and the process cost more to ask, and a mark carries its own time. */
const CHECK_MS = 1000;
/** A game loop that has had no layer for this long has finished. */
const GONE_MS = 2000;

export interface Play {
  process: AppProcess;
  compositor: Compositor;
  settings: Pick<OwnApp, 'warmUpS' | 'drawLimitS' | 'marks'>;
  lengthMs: number;
  /** A game loop ends itself. */
  mayFinish: boolean;
  signal: AbortSignal;
}

/** Gives the window on the phone's clock, and whether the app is still on screen. `onOpen` is called as it opens. */
export async function play(
  { process, compositor, settings, lengthMs, mayFinish, signal }: Play,
  onOpen?: () => void,
): Promise<{ fromMs: number; toMs: number; isShowing: boolean }> {
  const { marks, warmUpS, drawLimitS } = settings;
  const [launchedMs, limitMs] = [performance.now(), 1000 * drawLimitS];
  let [checkedMs, isRunning, isOpen] = [-Infinity, true, false];
  let [fromMs, toMs]: (number | undefined)[] = [];

  for (;;) {
    const polledMs = performance.now();
    await compositor.poll();
    const { nowMs, firstFrameMs, lastFrameMs = NaN } = compositor;
    if (polledMs - checkedMs >= CHECK_MS) {
      checkedMs = polledMs;
      isRunning = await process.isRunning(signal);
      if (marks) fromMs ??= (await process.timesOf(marks.from))[0];
      if (marks?.to && fromMs !== undefined)
        toMs ??= (await process.timesOf(marks.to)).find((ms) => ms > Number(fromMs));
    }
    if (!marks && firstFrameMs !== undefined) fromMs = firstFrameMs + 1000 * warmUpS;
    if (!marks?.to && fromMs !== undefined) toMs = fromMs + lengthMs;
    if (!isOpen && nowMs >= Number(fromMs)) {
      isOpen = true;
      onOpen?.();
    }

    // A stall counts in full, so the window lasts until the frame that ends it.
    if (fromMs !== undefined && lastFrameMs >= Number(toMs))
      return { fromMs, toMs: Number(toMs), isShowing: isRunning };
    const hasLeft = !isRunning || (!compositor.hasLayer && nowMs - lastFrameMs > GONE_MS);
    const isDone = mayFinish || (marks?.to !== undefined && toMs !== undefined);
    if (hasLeft && isDone && fromMs !== undefined && lastFrameMs > fromMs) {
      if (isRunning) await process.isRunning(signal);
      return { fromMs, toMs: lastFrameMs, isShowing: false };
    }
    if (!isRunning) throw await process.fault('ended before its measured window did');
    if (hasLeft && (await process.isRunning(signal))) throw new PageError('The app left the screen.');

    const isOverdue = polledMs - launchedMs > limitMs;
    if (firstFrameMs === undefined && isOverdue)
      throw await process.fault(`showed no frame within ${drawLimitS} s`);
    if (nowMs - lastFrameMs > limitMs) throw await process.fault(`showed no frame for ${drawLimitS} s`);
    if (
      marks &&
      (fromMs === undefined ? isOverdue : toMs === undefined && nowMs > fromMs + lengthMs + limitMs)
    )
      throw await process.fault(`did not log "${fromMs === undefined ? marks.from : marks.to}" in time`);
    await pause(Math.max(0, polledMs + POLL_MS - performance.now()), signal);
  }
}
