import { Baker, defaultCacheDir } from '../../../bake/routes.ts';
import type { ViewerSetUp } from '../../../dashboard/api/viewer-schema.ts';
import type { DashboardOptions } from '../../../dashboard/server.ts';
import type { BlendFolder } from '../../../runtime/blend/own.ts';
import { presetsWith } from '../../../scenarios/configs.ts';
import type { WorldSource } from '../../../scenarios/world.ts';

/** What the dashboard needs for its viewer. Nothing is baked until somebody opens that page. */
export function viewerOf(
  source: WorldSource,
  folders: BlendFolder[] = [],
): Pick<DashboardOptions, 'tileRoutes' | 'setUpViewer'> {
  const baker = new Baker({ cacheDir: defaultCacheDir() });
  for (const folder of folders) baker.blends.follow(folder);
  const presets = presetsWith(folders.map(({ name }) => name));
  const worldReference = 'dir' in source ? source.dir : String(source.seed);
  // Only requests that overlap share it, since a world's folder may be changed while the dashboard runs.
  let setUp: Promise<ViewerSetUp> | undefined;
  return {
    async tileRoutes(app) {
      app.addHook('onClose', () => baker.close());
      await app.register(baker.routes);
    },
    setUpViewer: () =>
      (setUp ??= baker
        .addWorld(source)
        .then((world) => ({ world, worldReference, presets, blends: folders }))
        .finally(() => (setUp = undefined))),
  };
}
