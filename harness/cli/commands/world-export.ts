import { mkdir, readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import type { Config } from '../../../runtime/switches.ts';
import { InputError, messageOf } from '../../../system/errors.ts';
import { printable } from '../../../system/printable.ts';
import { writeWholeFile } from '../../../system/whole-file.ts';
import type { ConfigFlags } from '../declared-config.ts';
import { printJson, printNote } from '../terminal.ts';
import { blendOption, jsonOption, setOption, worldOption } from './options.ts';

interface Flags extends ConfigFlags {
  out: string;
  world?: string;
  area?: number[];
  json?: boolean;
}

function parseArea(text: string): number[] {
  const parts = /^\d+,\d+,\d+$/.test(text) ? text.split(',').map(Number) : [];
  if (parts[2] > 0) return parts;
  throw new InvalidArgumentError('Expected whole metres east, south and across, as 4096,6656,1024.');
}

async function exportAction(flags: Flags): Promise<void> {
  const { exportWorld } = await import('../../../bake/export/index.ts');
  const { defaultCacheDir } = await import('../../../bake/tiles/cache.ts');
  const { resolveConfig } = await import('../../../runtime/config.ts');
  const { ALPINE, worldFromFlag } = await import('../../../scenarios/world.ts');
  const { declaredConfig } = await import('../declared-config.ts');
  const { startProgress } = await import('../progress.ts');
  const { declared, blends } = declaredConfig(flags);
  const source = flags.world === undefined ? ALPINE : worldFromFlag(flags.world);
  const { out } = flags;
  const refuse = (error: unknown): never => {
    throw new InputError(`--out: "${out}" cannot be used as a folder: ${messageOf(error)}.`);
  };
  await mkdir(out, { recursive: true }).catch(refuse);
  const present = await readdir(out);
  if (present.some((name) => !name.startsWith('.')) && !present.includes('layout.json'))
    throw new InputError(`--out: "${out}" has files that are not an export's. Name a new folder.`);

  const progress = startProgress();
  progress.step('Baking the maps');
  const { layout, files: contents } = await exportWorld({
    ...{
      source,
      blends,
      config: resolveConfig(declared as Partial<Config>),
      part: flags.area,
      cacheDir: defaultCacheDir(),
    },
    onProgress: ({ tiles, materials }) => progress.detail(`baked ${tiles} tiles and ${materials} materials`),
  }).finally(() => progress.stop());
  const files = Object.keys(contents)
    .sort()
    .map((path) => join(out, path));
  for (const [path, content] of Object.entries(contents)) {
    await mkdir(dirname(join(out, path)), { recursive: true }).catch(refuse);
    await writeWholeFile(join(out, path), content).catch(refuse);
  }
  if (flags.json) return printJson({ files, layout });
  const { cellsX, cellsZ, cellM } = layout;
  console.log(
    printable(
      `Wrote ${files.length} files, for ${cellsX} × ${cellsZ} cells of ${cellM} m. Start with ${join(out, 'README.md')}.`,
    ),
  );
  if (cellM > 1) printNote('For cells of 1 m, export the world in parts of up to 2048 m with --area.');
}

export function registerExport(world: Command): void {
  world
    .command('export')
    .description("write a config's control maps, materials and shader for an engine")
    .requiredOption('-o, --out <folder>', 'a new folder, or that of an earlier export')
    .option('--preset <name>', 'the config to start from (default: every switch at its default)')
    .addOption(setOption())
    .addOption(blendOption())
    .addOption(worldOption())
    .option('--area <x,z,side>', 'only this square, in metres from the north-west corner', parseArea)
    .addOption(jsonOption())
    .addHelpText(
      'after',
      `
The cells are the finest that need at most 2048 a side. The folder's README.md explains the layout and
the import settings. --json prints {files, layout}.

Examples:
  terralab world export --preset splat --world worlds/ossau --out export
  terralab world export --preset triangle-id --area 4096,6656,1024 --out export`,
    )
    .action(exportAction);
}
