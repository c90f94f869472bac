import type { Command } from 'commander';
import { printJson } from '../terminal.ts';
import { printable } from '../../../system/printable.ts';
import { jsonOption } from './options.ts';

export function register(program: Command): void {
  program
    .command('init')
    .description('write a commented suite, or a blend of your own, to start from')
    .argument('[file]', 'the YAML file to make; one that exists is never replaced', 'suite.yaml')
    .option(
      '--blend <name>',
      'write a working blend in the folder of this name, with a suite that measures it',
    )
    .addOption(jsonOption())
    .addHelpText(
      'after',
      '\nExamples:\n  terralab init\n  terralab init suites/phones.yaml\n  terralab init --blend mine',
    )
    .action(async (given: string, { json, blend }: { json?: boolean; blend?: string }) => {
      const { writeStarterBlend, writeStarterSuite } = await import('../init.ts');
      const files = blend === undefined ? await writeStarterSuite(given) : await writeStarterBlend(blend);
      const file = files[files.length - 1];
      if (json) return printJson(blend === undefined ? { file } : { file, files });
      const word = /^[\w./-]+$/.test(file) ? file : `"${file}"`;
      console.log(
        printable(
          `Wrote ${files.join(', ')}. Edit ${files.length > 1 ? 'them' : 'it'}, then: terralab run ${word}`,
        ),
      );
    });
}
