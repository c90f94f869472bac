import type { Migration } from 'kysely';
import type { Database } from '../../database/schema.ts';
import type { Trial } from '../../record/format.ts';

/** Gives each track's newest point its texture format, so that the next night's can be told from it. */
export const textureFormatsMigration: Migration = {
  async up(db: Database) {
    const newest = await db
      .selectFrom('tracks')
      .innerJoin('points', (join) =>
        join.onRef('points.track_id', '=', 'tracks.id').onRef('points.started_ms', '=', 'tracks.newest_ms'),
      )
      .select(['track_id', 'run_id', 'cell_id', 'facts'])
      .execute();
    for (const { track_id, run_id, cell_id, facts } of newest) {
      const trial = await db
        .selectFrom('trials')
        .select('body')
        .where('cell_id', '=', cell_id)
        .executeTakeFirst();
      if (!trial) continue;
      const textureFormat = (JSON.parse(trial.body) as Trial).adapter.blockFormat;
      await db
        .updateTable('points')
        .set({ facts: JSON.stringify({ ...JSON.parse(facts), textureFormat }) })
        .where((eb) => eb.and({ track_id, run_id }))
        .execute();
    }
  },
};
