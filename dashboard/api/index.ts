import type { FastifyInstance } from 'fastify';
import { validatorCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod';
import { HttpError } from '../errors.ts';
import { refuseAllWrites } from '../safety/writes.ts';
import { compareRoutes } from './compare.ts';
import { alertRoutes } from './alerts/routes.ts';
import { deviceRoutes } from './devices/routes.ts';
import { linkRoutes } from './link.ts';
import { describeApi } from './openapi.ts';
import { overviewRoutes } from './overview/routes.ts';
import { pictureRoutes } from './pictures.ts';
import type { ApiContext, Routes } from './route.ts';
import { runRoutes } from './runs.ts';
import { seriesRoutes } from './series/routes.ts';
import { viewerRoutes } from './viewer.ts';
import { uploadRoutes } from './uploads.ts';
import { trialRoutes } from './trials.ts';

// prettier-ignore
const GROUPS: Routes[] = [
  overviewRoutes,
  alertRoutes,
  seriesRoutes,
  deviceRoutes,
  runRoutes,
  compareRoutes,
  trialRoutes,
  pictureRoutes,
  viewerRoutes,
  linkRoutes,
  uploadRoutes,
];

export async function apiPlugin(app: FastifyInstance, context: ApiContext): Promise<void> {
  app.setValidatorCompiler(validatorCompiler);
  // Types and tests check responses against their schemas, so they are not validated at run time.
  app.setSerializerCompiler(() => (value) => JSON.stringify(value));
  if (context.readOnly) refuseAllWrites(app);
  // No stored name has one, and PostgreSQL fails any query that does.
  app.addHook('onRequest', async ({ url }) => {
    if (url.includes('%00')) throw new HttpError(400, 'The address has a NUL character (%00) in it.');
  });
  const api = app.withTypeProvider<ZodTypeProvider>();
  await describeApi(api);
  for (const addRoutes of GROUPS) addRoutes(api, context);
  if (context.lab) (await import('./lab/routes.ts')).labRoutes(api, context.store, context.lab);
}
