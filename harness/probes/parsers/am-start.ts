import { findNumber, findText, lines } from './text.ts';

export type Launch = { state: string | null; totalMs: number | null; error: string | null };

/** `am start -W`. `totalMs` ends at the first window, not when a level has loaded. */
export function parseLaunch(text: string): Launch {
  const rows = lines(text);
  return {
    state: findText(rows, /^LaunchState: (\w+)/) ?? null,
    totalMs: findNumber(rows, /^TotalTime: (\d+)/),
    error: findText(rows, /^(?:Error: |Security exception: |java\.lang\.)(.+)/) ?? null,
  };
}
