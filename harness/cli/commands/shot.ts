import type { Command } from 'commander';
import { builtInNames } from '../../../scenarios/library.ts';
import type { ShotFlags } from '../shot.ts';
import { printJson } from '../terminal.ts';
import { printable } from '../../../system/printable.ts';
import { blendOption, deviceOption, jsonOption, setOption, worldOption } from './options.ts';

export function register(program: Command): void {
  program
    .command('shot')
    .description('draw one frame of a scenario and print its counters')
    .argument('<scenario>', `${builtInNames('scenario').join(', ')} or a YAML file`)
    .requiredOption('-o, --output <file>', 'the PNG file to write')
    .option('--preset <name>', 'the config to start from (default: every switch at its default)')
    .addOption(setOption())
    .addOption(blendOption())
    .addOption(worldOption())
    .option('--size <WxH>', 'in pixels', '1280x720')
    .option('--frame <n>', 'counted from 0, at 60 a second', '0')
    .addOption(deviceOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      `
It plays the scenario up to that frame, and stores nothing. --json prints {file, scenario, world,
frame, widthPx, heightPx, config, adapter, counters}.

Examples:
  terralab shot vista -o vista.png
  terralab shot poi-walk --preset triangle-id-vt --set api=webgl2,tier=low --frame 120 -o walk.png`,
    )
    .action(async (scenario: string, flags: ShotFlags & { json?: boolean }) => {
      const { formatShot, takeShot } = await import('../shot.ts');
      const shot = await takeShot(scenario, flags);
      if (flags.json) printJson(shot);
      else console.log(printable(formatShot(shot)));
    });
}
