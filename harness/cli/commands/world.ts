import type { Command } from 'commander';
import type { WorldFacts } from '../../../bake/inspect/index.ts';
import type { InspectFlags } from '../inspect.ts';
import { printJson } from '../terminal.ts';
import { printable } from '../../../system/printable.ts';
import { formatSource } from '../world-source.ts';
import { jsonOption } from './options.ts';
import { registerDistance } from './world-distance.ts';
import { registerExport } from './world-export.ts';
import { registerImport } from './world-import.ts';
import { registerMesh } from './world-mesh.ts';

function formatFacts({
  name,
  sizeXM,
  sizeZM,
  lowestM,
  highestM,
  rootLevel,
  source,
  landmarks,
}: WorldFacts): string {
  const rows = [
    ['name', name],
    ['size', `${sizeXM} × ${sizeZM} m, in tile levels 0 to ${rootLevel}`],
    ['heights', `${Math.round(lowestM)} to ${Math.round(highestM)} m`],
    ['source', source ? formatSource(source) : 'generated'],
    ...Object.entries(landmarks).map(([place, { xM, zM, headingDeg }]) => [
      place,
      `x ${xM} m, z ${zM} m, heading ${headingDeg}°`,
    ]),
  ];
  return rows.map(([label, text]) => `${label.padEnd(9)}${text}`).join('\n');
}

async function inspectAction(written: string, flags: InspectFlags & { json?: boolean }): Promise<void> {
  const { formatCensus, inspect } = await import('../inspect.ts');
  const facts = await inspect(written, flags);
  if (flags.json) return printJson(facts);
  console.log(printable(`${formatFacts(facts)}\n\n${formatCensus(facts.paint, flags.all)}`));
  if (flags.output) console.log(printable(`\nWrote ${flags.output}.`));
}

export function register(program: Command): void {
  const world = program
    .command('world')
    .description('make a world from a heightmap, describe one, or export one for an engine')
    .addHelpText(
      'after',
      '\nExamples:\n  terralab world import --height N44W072.hgt --out hills\n  terralab world inspect hills',
    );
  registerImport(world);
  registerMesh(world);
  world
    .command('inspect')
    .description("print a world's size, heights, landmarks and materials by region")
    .argument('<world>', 'a folder made by "world import", a seed, or alpine')
    .option('-o, --output <file>', 'also write a heat map, as a PNG')
    .option(
      '--budget <n>',
      "list the regions with more materials than this; a splat tile's palette has 8",
      '8',
    )
    .option('--all', 'list every such region, not only the ten worst')
    .option(
      '--region <m>',
      'the side of a region, a power of two with at most 256 along the world (default: at most 64 along it, and 64 m or more)',
    )
    .option(
      '--spacing <m>',
      'between samples, a power of two with at most 4096 along the world (default: at most 1024)',
    )
    .option('--materials <32|256>', 'count the paint of this value of the materials switch', '32')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      `
For each number of materials, it prints how many regions have it and how much of their ground blends
1, 2, 3 or 4. Regions over the budget follow, by north-west corner, with their least used materials;
they do not change the exit code.

It samples the unencoded level-0 paint once per --spacing square. Narrower patches can be missed,
and a pixel between samples can blend more materials than either, so counts are lower bounds.

--json has source {width, height, min, max}, in the file's own values without gaps, and paint
{regionM, spacingM, budget, samples, shares, materials, regions, overBudget}.

Examples:
  terralab world inspect alpine -o materials.png
  terralab world inspect worlds/ossau --budget 4 --region 128 --all`,
    )
    .action(inspectAction);
  registerExport(world);
  registerDistance(world);
}
