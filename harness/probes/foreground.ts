import { CHROME_PACKAGE, programName } from './parsers/ps.ts';
import { parseScreen, type Screen } from './parsers/window.ts';
import { QUICK_DUMPSYS, type Probe, type RunScript } from './probe.ts';
import { oneLine } from './shell-text.ts';

/** Both dumps are long, so they are filtered on the phone. The headings tell the live state from the last ANR's. */
export const SCREEN_SCRIPT =
  `${QUICK_DUMPSYS} power | grep -E mWakefulness=; ` +
  `${QUICK_DUMPSYS} window | grep -E 'WINDOW MANAGER |Last ANR continued|mCurrentFocus=|Lockscreen=|isKeyguardShowing=|isStatusBarKeyguard='`;
const TIMEOUT_MS = 6000;

export function foreground(run: RunScript, name = CHROME_PACKAGE): Probe {
  return { readAfter: async () => ({ foregroundProblem: foregroundProblem(await readScreen(run), name) }) };
}

/** Never throws: what the phone does not say is null. */
export async function readScreen(run: RunScript): Promise<Screen> {
  return parseScreen(await run(SCREEN_SCRIPT, TIMEOUT_MS).catch(() => ''));
}

export function foregroundProblem({ awake, locked, focus }: Screen, name = CHROME_PACKAGE): string | null {
  if (awake === false) return 'the screen is off';
  if (locked) return 'the lock screen is showing';
  return focus === null || focus === name
    ? null
    : `${oneLine(focus).slice(0, 100)} is in front of ${programName(name)}`;
}
