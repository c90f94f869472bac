import { encode } from 'uqr';
import { z } from 'zod';
import type { Routes } from './route.ts';

const linkSchema = z.object({
  link: z
    .object({
      url: z.string(),
      modules: z.array(z.string()).describe("The QR code's rows, with 1 for a dark module."),
      waiting: z.array(z.string()).describe('The browsers that have it open.'),
      isInUse: z.boolean().describe('A run has the link at present.'),
    })
    .nullable(),
});
export type LinkView = z.infer<typeof linkSchema>;

export const linkRoutes: Routes = (api, { describeLink }) => {
  api.get(
    '/api/link',
    { schema: { summary: 'The link that phones open, with `serve --link`', response: { 200: linkSchema } } },
    async () => {
      const link = await describeLink?.();
      if (!link) return { link: null };
      return {
        link: {
          ...link,
          modules: encode(link.url, { border: 4 }).data.map((row) => row.map(Number).join('')),
        },
      };
    },
  );
};
