/** Options that mean the same in several commands. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import { readLimits, type Maxima } from '../../../results/ranking/limits.ts';
import { choices, quote } from '../../../scenarios/input/wording.ts';
import { InputError } from '../../../system/errors.ts';

/** Commander's own error lists the allowed values, but does not suggest the nearest. */
export function choiceOption(flags: string, description: string, words: readonly string[]): Option {
  return new Option(flags, description).choices(words).argParser((given) => {
    if (words.includes(given)) return given;
    throw new InvalidArgumentError(choices(given, words));
  });
}

export function deviceOption(): Option {
  return new Option(
    '--device <device>',
    'desktop, android, android:SERIAL, link, link:NAME or appium:FILE',
  ).default('desktop');
}

export function setOption(): Option {
  return repeatable(
    '--set <switches>',
    'switches for every config, as key=value[,key=value]; join a list with +; the later value wins',
  );
}

export function blendOption(): Option {
  return repeatable('--blend <folder>', 'a blend of your own, as "init --blend" writes it');
}

export function maxOption(): Option {
  return new Option('--max <limits>', 'upper limits, such as frameMs=4,gpuBytes=100MB; repeatable').argParser(
    (text, earlier: Maxima | undefined) => {
      const limits = readLimits(text);
      if (typeof limits === 'string') throw new InvalidArgumentError(`${limits}.`);
      return { ...earlier, ...limits };
    },
  );
}

export function worldOption(): Option {
  return new Option('--world <world>', 'a folder made by "world import", a seed, or alpine');
}

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON value');
}

export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description}; repeatable`).argParser((value, earlier: string[] | undefined) => [
    ...(earlier ?? []),
    value,
  ]);
}

/** Commander would pass a mistyped action to `list`, the default, as an extra argument. */
export function refuseUnknownAction(parent: Command): void {
  const [word = 'list'] = parent.args;
  const actions = parent.commands.map((command) => command.name());
  if (!word.startsWith('-') && !actions.includes(word))
    throw new InputError(`${quote(word)} is not an action on ${parent.name()}. ${choices(word, actions)}`);
}

export function selectOption(): Option {
  return new Option(
    '--select <terms>',
    'with --lab, which devices: model=, soc=, android=, tag=, host= or id=',
  );
}

/** Commander can say which options exclude each other, but not which need each other. */
export function requireLabFor(flags: { lab?: boolean }, ...names: string[]): void {
  const given = names.find((name) => name in flags);
  if (given && !flags.lab) throw new InputError(`--${given} needs --lab.`);
}

export function acceptPicturesOption(): Option {
  return new Option(
    '--accept-pictures',
    'a picture that changed or got worse is meant, and is no regression',
  );
}
