import path from 'node:path';
import envPaths from 'env-paths';

/** Claims and journals are not in the cache, which may be emptied and may differ between two processes. */
export function stateDir(kind: 'claims' | 'agents' | 'machine' | 'journals' | 'link'): string {
  return path.join(process.env.TERRALAB_STATE || envPaths('terralab', { suffix: '' }).data, kind);
}
