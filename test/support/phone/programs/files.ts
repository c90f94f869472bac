import { asLines, type Outcome, type Programs, type Terminal } from '../shell/program.ts';

const operands = (args: string[]) => args.filter((arg) => !arg.startsWith('-'));

const matchingLines = (text: string, pattern: string) =>
  text.split('\n').filter((line) => new RegExp(pattern).test(line));

function withFile(path: string, terminal: Terminal, use: (content: Buffer) => Outcome) {
  const content = terminal.phone.readableFiles().get(path);
  if (content) return use(content);
  terminal.printError(`${path}: No such file or directory\n`);
  return 1;
}

function copy(args: string[], terminal: Terminal, keepSource: boolean) {
  const [from, to] = operands(args);
  return withFile(from, terminal, (content) => {
    if (!keepSource) terminal.phone.files.delete(from);
    terminal.phone.files.set(to, content);
    return 0;
  });
}

export const filePrograms: Programs = {
  echo: (args) => `${args.join(' ')}\n`,
  '[ -e': ([path], { phone }) => (phone.files.has(path) ? 0 : 1),
  '[ ! -e': ([path], { phone }) => (phone.files.has(path) ? 1 : 0),
  cat: ([path], terminal) => withFile(path, terminal, String),
  cp: (args, terminal) => copy(args, terminal, true),
  mv: (args, terminal) => copy(args, terminal, false),
  'rm -f': (paths, { phone }) => {
    for (const path of paths) phone.files.delete(path);
    return 0;
  },
  'grep -H': ([pattern, ...paths], { phone }) => {
    const files = phone.readableFiles();
    const matching = (path: string) =>
      matchingLines(files.get(path)?.toString() ?? '', pattern).map((line) => `${path}:${line}`);
    return asLines(paths.flatMap(matching)) || 1;
  },
  'grep -F -e': ([text], { piped = '' }) =>
    asLines(piped.split('\n').filter((line) => line.includes(text))) || 1,
  'tail -n': ([count], { piped = '' }) => asLines(piped.trimEnd().split('\n').slice(-Number(count))),
  'grep -E': ([pattern], { piped }) => asLines(matchingLines(piped ?? '', pattern)) || 1,
};
