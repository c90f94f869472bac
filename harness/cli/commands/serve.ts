import { join } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { PACKAGE_ROOT } from '../../../system/paths.ts';
import { parseHost, parsePort } from './link-options.ts';
import { blendOption, requireLabFor, worldOption } from './options.ts';
import { dataOption, dbOption } from './store-options.ts';

const DEFAULT_PORT = 4180;
const DEFAULT_HOST = '127.0.0.1';
const RECORDED_DIR = join(PACKAGE_ROOT, 'results', 'recorded');

const HELP_FOOTER = `
Environment:
  TERRALAB_TOKEN          allows everything; needed on any address but loopback
  TERRALAB_PUSH_TOKEN     allows "terralab push" and nothing else
  TERRALAB_METRICS_TOKEN  allows reading a lab's /metrics and nothing else

Examples:
  terralab serve
  terralab serve --recorded --port 8000`;

export function register(program: Command): void {
  program
    .command('serve')
    .description('serve the dashboard until Ctrl-C')
    .option('--port <n>', '0 takes any free port', parsePort, DEFAULT_PORT)
    .option('--host <address>', 'the address to listen on', parseHost, DEFAULT_HOST)
    .option('--allow-host <name>', 'also answer to this name, as behind a proxy; repeatable', addHostName)
    .option('--require-token', 'refuse to start without a token, even on loopback')
    .addOption(worldOption())
    .addOption(blendOption())
    .addOption(dataOption())
    .addOption(dbOption())
    .option('--recorded', 'show the measured runs that come with terralab, and leave the store alone')
    .addOption(new Option('--lab', "add a lab's page, queue and metrics").conflicts(['recorded', 'data']))
    .option(
      '--repo <folder-or-url>',
      "with --lab, where requests' refs are; by default, terralab's own checkout",
    )
    .option('--link', 'offer a link on the Devices page, so that phones can wait there for runs')
    .addHelpText('after', HELP_FOOTER)
    .action(async ({ data, allowHost, recorded, ...flags }) => {
      requireLabFor(flags, 'repo');
      const { serveDashboard } = await import('../serve/index.ts');
      const recordedDir = recorded ? RECORDED_DIR : undefined;
      await serveDashboard({ ...flags, dataDir: data, allowedHosts: allowHost, recordedDir });
    });
}

function addHostName(text: string, earlier: string[] = []): string[] {
  if (/^[\w.-]+$/.test(text)) return [...earlier, text];
  throw new InvalidArgumentError('Give a name alone, such as lab.example.com, with no scheme or port.');
}
