/** Runs in the browser, and implements the page protocol for a user's page. */
import { UnsupportedError } from '../../../../runtime/gpu/backend.ts';
import { serveJobs } from '../../../../runtime/measure/serve-jobs.ts';
import { runReplay } from './replay/replay.ts';
import type { MeterSettings } from './settings.ts';
import { runTrial } from './trial/trial.ts';

const settings: MeterSettings = JSON.parse(decodeURIComponent(location.search.slice(1)));

async function emptyStorage(): Promise<void> {
  localStorage.clear();
  sessionStorage.clear();
  for (const { name = '' } of await indexedDB.databases()) indexedDB.deleteDatabase(name);
}

serveJobs(async (job, events) => {
  if (window !== top) await emptyStorage();
  if (job.kind === 'trial') return runTrial(job, settings, events);
  if (job.kind === 'replay') return runReplay(job, settings);
  throw new UnsupportedError(`A page of your own has no ${job.kind}.`);
});
