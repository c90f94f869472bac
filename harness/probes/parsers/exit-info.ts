import { findNumber, findText, lines } from './text.ts';

export type Exit = {
  pid: number | null;
  process: string | null;
  /** `ApplicationExitInfo.REASON_*`. */
  reason: number | null;
  /** The exit code, or the signal. */
  status: number | null;
  description: string | null;
};

/** `dumpsys activity exit-info PACKAGE`, newest first. It lists the package's child processes too. */
export function parseExits(text: string): { exits: Exit[] } {
  const exits = text
    .split(/ApplicationExitInfo #\d+:/)
    .slice(1)
    .map(lines);
  return {
    exits: exits.map((rows) => ({
      pid: findNumber(rows, /\bpid=(\d+)/),
      process: findText(rows, /\bprocess=(\S+)/) ?? null,
      reason: findNumber(rows, /\breason=(\d+)/),
      status: findNumber(rows, /\bstatus=(\d+)/),
      description: findText(rows, /\bdescription=(?!null\b)(.*?)(?: state=|$)/) ?? null,
    })),
  };
}
