import type { Command } from 'commander';
import { printable } from '../../../system/printable.ts';
import type { ShadersFlags } from '../shaders.ts';
import { printJson } from '../terminal.ts';
import { blendOption, jsonOption, setOption, worldOption } from './options.ts';

export function register(program: Command): void {
  program
    .command('shaders')
    .description("write every shader that a config can draw with, for a GPU vendor's offline compiler")
    .requiredOption('-o, --out <folder>', 'where to write them')
    .option('--preset <name>', 'the config to start from (default: every switch at its default)')
    .addOption(setOption())
    .addOption(blendOption())
    .addOption(worldOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      `
Each shader class is NAME.wgsl, or NAME.vert and NAME.frag with api=webgl2: the text that the page
compiles for its timed frames. It needs a browser but no GPU, so any config can be written on any
machine. The world matters only for its material IDs. Files of the same names are replaced, and others
in the folder are kept. --json prints {files, config}.

Examples:
  terralab shaders --preset splat --out shaders
  terralab shaders --preset delta-force --set api=webgl2 --out shaders`,
    )
    .action(async (flags: ShadersFlags & { json?: boolean }) => {
      const { writeShaders } = await import('../shaders.ts');
      const written = await writeShaders(flags);
      if (flags.json) printJson(written);
      else console.log(printable([`Wrote ${written.files.length} files:`, ...written.files].join('\n  ')));
    });
}
