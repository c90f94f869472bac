import { lines } from './text.ts';

export type LogLine = { atS: number; pid: number; text: string };

/** `logcat -v epoch`. `text` is the tag and the message. */
export function parseLog(text: string): { entries: LogLine[] } {
  const matches = lines(text).map((row) => /^(\d+\.\d+) +(\d+) +\d+ [A-Z] (.*)$/.exec(row));
  return {
    entries: matches.flatMap((match) =>
      match ? [{ atS: Number(match[1]), pid: Number(match[2]), text: match[3] }] : [],
    ),
  };
}
