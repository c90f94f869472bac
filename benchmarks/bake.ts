// What each preset bakes for `poi-static` at 2400 × 1080: `splat` from an empty cache, and the rest on top of that.
// npm run bench:bake -- [PRESET[@SCENARIO]…]
import { cp, mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PRESETS } from '../scenarios/presets.ts';
import { loadScenario } from '../scenarios/scenario.ts';
import { openDryRun } from '../test/runtime/pipeline/dry-run.ts';

const BASE = 'splat';
const presets = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PRESETS);

async function bytesIn(folder: string): Promise<number> {
  const names = await readdir(folder, { recursive: true });
  const entries = await Promise.all(names.map((name) => stat(join(folder, name))));
  return entries.reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
}

/** The baker's threads are this process's, so their time counts. */
async function cpuSecondsToOpen(entry: string): Promise<number> {
  const [preset, scenario = 'poi-static'] = entry.split('@');
  const { frames, camera } = loadScenario(scenario);
  const startUs = process.cpuUsage();
  const dryRun = await openDryRun();
  await dryRun.open(PRESETS[preset], { frames, camera });
  await dryRun.close();
  const { user, system } = process.cpuUsage(startUs);
  return (user + system) / 1e6;
}

/** Opening it a second time finds everything baked, and gives the cost of loading alone. */
async function measure(preset: string, cacheDir: string): Promise<Record<string, number>> {
  process.env.TERRALAB_CACHE = cacheDir;
  const bytesBefore = await bytesIn(cacheDir);
  const bakeS = (await cpuSecondsToOpen(preset)) - (await cpuSecondsToOpen(preset));
  return {
    'CPU s': Math.max(Math.round(bakeS), 0),
    'MB of cache': Math.round(((await bytesIn(cacheDir)) - bytesBefore) / 1e6),
  };
}

const baseDir = await mkdtemp(join(tmpdir(), 'terralab-bake-'));
const copyDir = `${baseDir}-copy`;
try {
  const rows: Record<string, Record<string, number>> = { [BASE]: await measure(BASE, baseDir) };
  for (const preset of presets.filter((name) => name !== BASE)) {
    await cp(baseDir, copyDir, { recursive: true });
    rows[preset] = await measure(preset, copyDir);
    await rm(copyDir, { recursive: true });
  }
  console.table(rows);
} finally {
  await Promise.all([baseDir, copyDir].map((folder) => rm(folder, { recursive: true, force: true })));
}
