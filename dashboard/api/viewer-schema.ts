import { z } from 'zod';
import type { WorldManifest } from '../../runtime/world/format.ts';

const landmark = z.object({ xM: z.number(), zM: z.number(), headingDeg: z.number() });

const manifest = z.toZod<WorldManifest>()(
  z.object({
    id: z.string(),
    name: z.string(),
    sizeXM: z.number(),
    sizeZM: z.number(),
    rootLevel: z.number(),
    hasMeshes: z.boolean().optional(),
    landmarks: z.record(z.enum(['poi', 'vista', 'centre']), landmark),
  }),
);

export const viewerSetUp = z.object({
  world: manifest,
  worldReference: z.string().describe('How a scenario file names the world'),
  blends: z
    .array(z.object({ name: z.string(), dir: z.string() }))
    .optional()
    .describe('Those of `serve --blend`'),
  presets: z.record(z.string(), z.record(z.string(), z.union([z.string(), z.array(z.string())]))),
});
export type ViewerSetUp = z.infer<typeof viewerSetUp>;
