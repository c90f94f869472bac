/** What a file of routes needs. `z.toZod<Type>()(schema)` ties a schema to a type that exists already. */
import type { FastifyBaseLogger, FastifyInstance } from 'fastify';
import type { RawReplyDefaultExpression, RawRequestDefaultExpression, RawServerDefault } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { Store } from '../../results/store/store.ts';
import type { LabService } from './lab/service.ts';
import type { ViewerSetUp } from './viewer-schema.ts';
import type { Receipt } from '../uploads/receive.ts';

/** A handler's request is typed from its schemas, and what it returns must fit its response schema. */
export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;

export interface DeviceHolder {
  deviceId: string;
  /** In words, such as the command and its process. */
  holder: string;
  /** ISO 8601, UTC. */
  since: string;
}

export interface ApiContext {
  store: Store;
  /** Every write is refused. */
  readOnly: boolean;
  setUpViewer?(): Promise<ViewerSetUp>;
  /** Without it, the server has nothing of the lab. */
  lab?: LabService;
  /** The link that phones open, where the server offers one. */
  describeLink?(): Promise<{ url: string; waiting: string[]; isInUse: boolean }>;
  /** Stores an uploaded run file. */
  receiveRun(bytes: Buffer): Promise<Receipt>;
  /** Who holds each of this machine's devices now. */
  listHolders(): Promise<DeviceHolder[]>;
}

export type Routes = (api: Api, context: ApiContext) => void;

/** The response schema of a route that sends something other than JSON. */
export function fileOf(mediaType: string): { content: Record<string, { schema: z.ZodType }> } {
  return { content: { [mediaType]: { schema: z.unknown().meta({ type: 'string', format: 'binary' }) } } };
}
