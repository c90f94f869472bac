import { z } from 'zod';
import { ALERT_STATUSES } from '../../../results/alerts/format.ts';
import { cellKeySchema } from '../../../results/record/format.ts';
import { ENVIRONMENT_PARTS } from '../../../results/series/names.ts';
import { marksSchema } from '../shared/marks.ts';
import { repositorySchema } from '../shared/repository.ts';

export const point = z.object({
  runId: z.string(),
  cellId: z.string(),
  suite: z.string(),
  startedAt: z.string(),
  commit: z.string(),
  browser: z.string(),
  os: z.string(),
  driver: z.string().nullable(),
  method: z.string().optional().describe('The timing method, for a noisy figure.'),
  scale: z.string().optional().describe('What the picture was scored against, for a score.'),
  textureFormat: z.string().optional(),
});

export const environmentChange = z.object({
  what: z.enum(ENVIRONMENT_PARTS),
  from: z.string(),
  to: z.string(),
});

const index = z.int().describe('Of the first point after it.');

export const seriesHistory = z.object({
  id: z.string(),
  metric: z.string(),
  exact: z.boolean(),
  deviceName: z.string(),
  ref: z.string(),
  ...cellKeySchema.shape,
  marks: marksSchema,
  points: z.array(
    point.extend({
      value: z.number(),
      band: z.tuple([z.number(), z.number()]).nullable().describe('Where noise alone puts 19 points of 20.'),
    }),
  ),
  steps: z.array(
    z.object({
      index,
      recoveredIndex: index.nullable(),
      from: z.number(),
      to: z.number(),
      change: z.number().nullable(),
      worse: z.boolean(),
      good: z.string(),
      bad: z.string(),
      alertId: z.string(),
      status: z.enum(ALERT_STATUSES),
    }),
  ),
  environmentChanges: z.array(environmentChange.extend({ index })),
  budgets: z.array(z.object({ bound: z.enum(['min', 'max']), limit: z.number() })),
  repository: repositorySchema,
});
export type SeriesHistory = z.infer<typeof seriesHistory>;

export const FILTERS = ['device', 'ref', 'suite', 'scenario', 'mode', 'config', 'track', 'metric'] as const;
export type Filter = (typeof FILTERS)[number];

export const seriesChoice = z.object({
  seriesId: z.string().nullable().describe('Null in a store without series.'),
  filters: z.array(
    z.object({
      name: z.enum(FILTERS),
      value: z.string(),
      choices: z.array(z.object({ value: z.string(), label: z.string() })),
    }),
  ),
  unmatched: z
    .array(z.string())
    .describe('Values asked for that no series has along with the earlier filters.'),
  neighbours: z
    .array(
      z.object({
        trackId: z.string(),
        ...cellKeySchema.shape,
        recentFrameMs: z.array(z.number()),
        change: z.number().nullable().describe('Of the latest frame time, from the median of the others.'),
      }),
    )
    .describe('Every cell of the chosen suite on the chosen device.'),
});
export type SeriesChoice = z.infer<typeof seriesChoice>;
