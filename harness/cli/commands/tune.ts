import type { Command } from 'commander';
import { builtInNames } from '../../../scenarios/library.ts';
import type { TuneFlags } from '../tune.ts';
import { blendOption, deviceOption, jsonOption, maxOption, setOption, worldOption } from './options.ts';
import { dataOption, dbOption, storeArguments } from './store-options.ts';

export function register(program: Command): void {
  program
    .command('tune')
    .description('search the switches for the best picture within limits, on each device')
    .argument('[scenario]', `${builtInNames('scenario').join(', ')} or a YAML file`)
    .addOption(maxOption())
    .addOption(deviceOption())
    .option('--preset <name>', 'the config to start from, whose look is kept (default: splat)')
    .addOption(setOption())
    .addOption(blendOption())
    .addOption(worldOption())
    .option('--size <WxH>', 'in pixels', '2400x1080')
    .option('--seconds <time>', 'of the scenario in each trial', '2')
    .option('--mode <mode>', 'paced or saturated', 'saturated')
    .option('--max-trials <n>', 'for the search, before the winner is explained and confirmed', '20')
    .option('--deadline <time>', 'such as 45m, 6h or 06:30; the search ends in time to confirm its winner')
    .option('--resume <run>', 'finish a search: its ID, the start of it, or latest')
    .addOption(dataOption())
    .addOption(dbOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      `
A switch given with --set is not searched. Each --blend joins the built-in blends. It exits with 1 if
nothing fits. --json prints {choices, frontier, runs}.

Examples:
  terralab tune poi-walk --max frameMs=4,gpuBytes=100MB --device android
  terralab tune vista --max frameMs=8 --preset delta-force-bare --world worlds/ossau --deadline 1h
  terralab tune --resume latest`,
    )
    .action(async (scenario: string | undefined, flags: TuneFlags, command: Command) =>
      (await import('../tune.ts')).tune(scenario, flags, storeArguments(command)),
    );
}
