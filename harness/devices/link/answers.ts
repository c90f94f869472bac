import { z } from 'zod';
import { cellSchema, LIMITS, trialSchema } from '../../../results/record/format.ts';
import type { JobKind } from '../../../runtime/measure/protocol.ts';
import type { PageMessage } from '../messages.ts';

/** A browser on a link is a stranger's, so each of its answers is checked before anything reads it. */

const text = z.string().max(LIMITS.nameChars);
const reason = z.string().transform((given) => given.slice(0, LIMITS.nameChars));
const ms = z.number().nonnegative().max(LIMITS.durationMs);
const { adapter } = trialSchema.shape;
const replay = cellSchema.shape.replay.unwrap();
/** A PNG's header gives its size, which is checked before it is decoded. */
const png = z.string().refine((base64) => {
  const header = Buffer.from(base64.slice(0, 32), 'base64');
  return (
    header.length === 24 &&
    header.toString('latin1', 1, 4) === 'PNG' &&
    header.readUInt32BE(16) * header.readUInt32BE(20) <= 8192 ** 2
  );
}, 'expected a PNG of at most 8192 × 8192 pixels');
const reference = z.object({ png, maskPng: png });

const support = z.union([
  z.object({ adapter: z.null(), reason }),
  z.object({
    adapter,
    fence: z.object({ doublingRatio: z.number(), passed: z.boolean(), frameMs: ms.optional() }),
    checks: z
      .array(z.object({ name: text, fault: reason.nullable() }))
      .max(100)
      .optional(),
  }),
]);

/** What the run's own format does not check. */
const RESULTS: Record<JobKind, z.ZodType> = {
  'self-test': z.object({
    apis: z.object({ webgpu: support, webgl2: support }),
    userAgent: text,
    crossOriginIsolated: z.boolean(),
  }),
  trial: z.looseObject({
    adapter,
    startedAtMs: z.number(),
    lostForeground: z.boolean(),
    refreshHzAfter: z.number().nullable(),
    jsHeapBytes: z.number().nullable(),
    waitsMs: z.array(ms).max(LIMITS.samplesPerTrial).optional(),
    errors: replay.shape.errors,
  }),
  replay: replay.omit({ picture: true, signature: true, ownQuality: true }).extend({
    adapter,
    png,
    reference: reference.optional(),
    framePngs: z.array(png.nullable()).max(16).optional(),
    nearbyPngs: z.array(png).max(16).optional(),
  }),
  reference: z.array(reference).min(1).max(16),
  shot: z.object({ adapter, png, counters: replay.shape.counters }),
  shaders: z.never(),
};

export const gaugeSchema = z.object({
  gpuMs: ms.positive().nullable(),
  cpuMs: ms.positive(),
  refreshHz: z.number().positive().max(10_000),
  clockMs: ms,
  renderer: text,
  platform: text,
  isSecure: z.boolean(),
  isAwake: z.boolean(),
});

export function answerSchema({ type }: PageMessage, job?: JobKind): z.ZodType {
  if (type === 'hello') return z.object({ version: z.number(), canHold: z.boolean() }).nullable();
  if (type === 'clock') return z.number();
  if (type !== 'next') return z.null();
  return z.discriminatedUnion('type', [
    z.object({ type: z.literal('waiting'), progress: z.number() }),
    z.object({ type: z.enum(['held', 'measuring', 'measured']) }),
    z.object({ type: z.literal('done'), result: job ? RESULTS[job] : z.never() }),
    z.object({ type: z.literal('failed'), reason, unsupported: z.boolean(), broken: z.boolean().optional() }),
  ]);
}
