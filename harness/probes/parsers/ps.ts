import { lines, present, toNumber } from './text.ts';

export const CHROME_PACKAGE = 'com.android.chrome';

export function programName(name: string): string {
  return name === CHROME_PACKAGE ? 'Chrome' : name;
}

export type ChromeProcesses = { browserPid: number | null; gpuPids: number[]; rendererPids: number[] };

/** `ps`, with any columns so long as the name is last. Without a header, the first number is the pid. */
export function parseChromeProcesses(text: string, owner = CHROME_PACKAGE): ChromeProcesses {
  const table = lines(text).map((row) => row.split(/ +/));
  const pidColumn = table.find((columns) => columns.includes('PID'))?.indexOf('PID');
  const pidOf = (columns: string[]): number | null =>
    toNumber(pidColumn === undefined ? columns.find((column) => /^\d+$/.test(column)) : columns[pidColumn]);
  const pids = (matches: (name: string) => boolean): number[] =>
    present(table.filter((columns) => matches(columns[columns.length - 1])).map(pidOf));
  return {
    browserPid: pids((name) => name === owner).at(0) ?? null,
    gpuPids: pids((name) => name.startsWith(`${owner}:privileged_process`)),
    rendererPids: pids((name) => name.startsWith(`${owner}:sandboxed_process`)),
  };
}
