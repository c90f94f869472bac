import type { Migration } from 'kysely';
import { alertsMigration } from '../../database/tables/alerts.ts';
import { labMigration } from '../../database/tables/lab.ts';
import { retentionMigration } from '../../database/tables/retention.ts';
import { runsMigration } from '../../database/tables/runs.ts';
import { seriesMigration } from '../../database/tables/series.ts';
import { joinTracksMigration } from './join-tracks.ts';
import { maskPagesMigration } from './mask-pages.ts';
import { textureFormatsMigration } from './texture-formats.ts';

/** Applied in the order of their names. A released migration never changes. */
export const MIGRATIONS: Record<string, Migration> = {
  '0001-runs': runsMigration,
  '0002-series': seriesMigration,
  '0003-alerts': alertsMigration,
  '0004-retention': retentionMigration,
  '0005-locks': {
    async up({ schema }) {
      await schema
        .createTable('locks')
        .addColumn('name', 'text', (column) => column.primaryKey())
        .addColumn('holder', 'text', (column) => column.notNull())
        .addColumn('until_ms', 'bigint', (column) => column.notNull())
        .execute();
    },
  },
  '0006-lab': labMigration,
  // With these columns in the index, a run's cells and trials are counted without reading any cell.
  '0007-cell-counts': {
    async up({ schema }) {
      await schema.dropIndex('cells_by_run').execute();
      await schema
        .createIndex('cells_by_run')
        .on('cells')
        .columns(['run_id', 'position', 'failed', 'id'])
        .execute();
    },
  },
  '0008-declared-series': joinTracksMigration,
  '0009-masked-pages': maskPagesMigration,
  '0010-texture-formats': textureFormatsMigration,
};
