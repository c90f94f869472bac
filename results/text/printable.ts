import wrapAnsi from 'wrap-ansi';
import { printable as withoutControls } from '../../system/printable.ts';

/** Names come from users' files, and must not move the cursor, recolour the terminal or reorder a line. */
export function printable(text: string): string {
  return withoutControls(text.replace(/[\t\r\n]+/g, ' '));
}

/** Printable lines of at most `width` columns, hanging from `prefix`. A list too long for a line parts at its commas. */
export function wrap(text: string, width: number, prefix = ''): string[] {
  const room = width - prefix.length;
  const words = printable(text)
    .split(' ')
    .map((word) => (word.length > room ? word.replace(/,(?=\D)/g, ', ') : word));
  return wrapAnsi(words.join(' '), room, { hard: true })
    .split('\n')
    .map((line, index) => (index === 0 ? prefix : ' '.repeat(prefix.length)) + line);
}
