import { blendFault } from '../blend/open.ts';
import { type Config, refusal, resolveConfig } from '../config.ts';
import { UnsupportedError } from '../gpu/backend.ts';
import { listShaders } from '../listing/list-shaders.ts';
import type { Job, JobKind, Jobs } from './protocol.ts';
import { runReference } from './reference.ts';
import { runReplay, runShot } from './replay.ts';
import { runSelfTest } from './self-test/self-test.ts';
import { BrokenPageError, serveJobs, type TrialEvents } from './serve-jobs.ts';
import { runTrial } from './trial.ts';

serveJobs((job, events) =>
  runJob(job, events).catch((error: unknown) => {
    const fault = blendFault(error);
    throw fault ? new BrokenPageError(fault.message) : error;
  }),
);

async function runJob(job: Job, events: TrialEvents): Promise<Jobs[JobKind]['result']> {
  if (job.kind === 'self-test') return runSelfTest();
  const config = resolveConfig(job.config as Partial<Config>);
  if (job.kind === 'shaders') return listShaders(config, job.worldId);
  const canvas = document.querySelector('canvas') as HTMLCanvasElement;
  if (job.kind === 'reference') return runReference(job, config, canvas);
  const reason = refusal(config, job.scene.craters !== undefined);
  if (reason) throw new UnsupportedError(reason);
  if (job.kind === 'trial') return runTrial(job, config, canvas, events);
  return job.kind === 'shot' ? runShot(job, config, canvas) : runReplay(job, config, canvas);
}
