import { addLinkOptions } from './commands/link-options.ts';
import { register as tune } from './commands/tune.ts';
import { Command } from 'commander';
import { redact } from '../../system/secrets.ts';
import { register as agent } from './commands/agent.ts';
import { register as alerts } from './commands/alerts.ts';
import { register as bisect } from './commands/bisect.ts';
import { register as compare } from './commands/compare.ts';
import { register as detect } from './commands/detect.ts';
import { register as devices } from './commands/devices.ts';
import { register as diff } from './commands/diff.ts';
import { register as doctor } from './commands/doctor.ts';
import { register as exportRun } from './commands/export.ts';
import { register as importRuns } from './commands/import.ts';
import { register as init } from './commands/init.ts';
import { register as lab } from './commands/lab.ts';
import { register as moveStore } from './commands/move-store.ts';
import { register as nightly } from './commands/nightly.ts';
import { register as prune } from './commands/prune.ts';
import { register as push } from './commands/push.ts';
import { register as read } from './commands/read.ts';
import { register as report } from './commands/report.ts';
import { register as run } from './commands/run.ts';
import { register as serve } from './commands/serve.ts';
import { register as shaders } from './commands/shaders.ts';
import { register as shot } from './commands/shot.ts';
import { fillInDatabase } from './commands/store-options.ts';
import { register as world } from './commands/world.ts';
import { packageVersion } from '../../system/paths.ts';

const COMMANDS = [
  init,
  run,
  tune,
  shot,
  shaders,
  serve,
  nightly,
  alerts,
  bisect,
  compare,
  diff,
  detect,
  report,
  exportRun,
  importRuns,
  push,
  prune,
  moveStore,
  devices,
  doctor,
  agent,
  lab,
  world,
  read,
];

/** Nobody is there to scan a code for a nightly, so it waits only for pages that were left open. */
const WITH_LINK: Record<string, Parameters<typeof addLinkOptions>[1]> = {
  run: {},
  tune: {},
  shot: {},
  bisect: {},
  nightly: { waitS: 120 },
  serve: { prefix: 'link-' },
};

const HELP_FOOTER = `
Examples:
  terralab run quick                     compare the schemes on this machine
  terralab run blend --device link       measure any phone that scans the code
  terralab init                          start a suite of your own
  terralab run blend --device android    measure them on the attached phone
  terralab shot vista -o vista.png       look at the terrain
  terralab serve                         open the results in a browser

Exit codes: 0 fine, 1 a regression or a broken budget, 2 bad input, 3 a device or environment failure.`;

export function createProgram(): Command {
  const program = new Command('terralab')
    .description('A terrain rendering benchmark and Android device lab')
    .version(packageVersion())
    .addHelpText('after', HELP_FOOTER)
    .configureOutput({ outputError: (message, write) => write(redact(message)) })
    .hook('preAction', fillInDatabase)
    .exitOverride();
  for (const register of COMMANDS) register(program);
  for (const command of program.commands)
    if (Object.hasOwn(WITH_LINK, command.name())) addLinkOptions(command, WITH_LINK[command.name()]);
  return program;
}
