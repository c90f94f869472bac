import { appPrograms } from '../programs/apps.ts';
import { activityPrograms } from '../programs/activities.ts';
import { filePrograms } from '../programs/files.ts';
import { packagePrograms } from '../programs/packages.ts';
import { screenPrograms } from '../programs/screen.ts';
import { sensorPrograms } from '../programs/sensors.ts';
import { systemPrograms } from '../programs/system.ts';
import { parseScript, type Word } from './parse.ts';
import type { Terminal } from './program.ts';

const PROGRAMS = {
  ...activityPrograms,
  ...appPrograms,
  ...filePrograms,
  ...packagePrograms,
  ...screenPrograms,
  ...sensorPrograms,
  ...systemPrograms,
};
const [SYNTAX_ERROR, NOT_FOUND] = [2, 127];

/** Runs a script against the phone's own state. Nothing in it ever runs on this machine. */
export async function runScript(script: string, terminal: Terminal) {
  let commands;
  try {
    commands = parseScript(script.replaceAll('echo $EPOCHREALTIME', 'mksh-clock'));
  } catch (error) {
    terminal.phone.unknown.push(script);
    terminal.printError(`sh: syntax error: ${(error as Error).message}\n`);
    return SYNTAX_ERROR;
  }
  let exitCode = 0;
  let piped = '';
  for (const [index, { joiner, words }] of commands.entries()) {
    if ((joiner === '&&' && exitCode !== 0) || (joiner === '||' && exitCode === 0)) continue;
    const paths = [...terminal.phone.readableFiles().keys()];
    const own = { ...terminal, piped };
    piped = '';
    if (commands[index + 1]?.joiner === '|') own.print = (text) => void (piped += text);
    exitCode = await runCommand(
      words.flatMap((word) => expand(word, paths)),
      own,
    );
  }
  return exitCode;
}

function expand({ text, isPattern }: Word, paths: string[]) {
  if (!isPattern) return [text];
  const pattern = new RegExp(`^${text.replace(/[^\w*]/g, '\\$&').replaceAll('*', '[^/]*')}$`);
  const matches = paths.filter((path) => pattern.test(path));
  return matches.length > 0 ? matches.sort() : [text];
}

async function runCommand(words: string[], terminal: Terminal) {
  const { phone } = terminal;
  // Its time limit is dropped, so that a program or a fault is named by the service alone.
  if (words[0] === 'dumpsys' && words[1] === '-t') words.splice(1, 2);
  const line = words.join(' ');
  phone.log.push(line);
  const programs = { ...PROGRAMS, ...phone.faults };
  const [name] = Object.keys(programs)
    .filter((start) => `${line} `.startsWith(`${start} `))
    .sort((a, b) => b.length - a.length);
  if (!name) {
    phone.unknown.push(line);
    terminal.printError(`sh: ${words[0]}: inaccessible or not found\n`);
    return NOT_FOUND;
  }
  const outcome = await programs[name](words.slice(name.split(' ').length), terminal);
  if (typeof outcome === 'number') return outcome;
  terminal.print(outcome);
  return 0;
}
