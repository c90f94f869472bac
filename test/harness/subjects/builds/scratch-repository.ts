import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execaSync } from 'execa';
import { scratchDir } from '../../../support/scratch.ts';

const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];

/** Its build copies page/ to dist/page, and fails in a commit that has a file called `broken`. */
export const COPY_PAGE = 'node build.cjs';
const BUILD_SCRIPT = `const fs = require('fs');
if (fs.existsSync('broken')) { console.error('syntax error in broken'); process.exit(1); }
fs.cpSync('page', 'dist/page', { recursive: true });`;

export function emptyRepository(dir = scratchDir()) {
  const git = (...args: string[]) => execaSync('git', [...IDENTITY, ...args], { cwd: dir }).stdout;
  git('init', '--quiet', '--initial-branch=main');
  /** A null removes the file. Gives the commit's hash. */
  const commit = (subject: string, files: Record<string, string | Buffer | null> = {}) => {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(dir, name)), { recursive: true });
      if (content === null) git('rm', '--quiet', name);
      else writeFileSync(join(dir, name), content);
    }
    git('add', '--all');
    git('commit', '--quiet', '--allow-empty', '--message', subject);
    return git('rev-parse', 'HEAD');
  };
  /** All that a user would notice. */
  const state = () => ({
    status: git('status', '--porcelain', '--branch', '--ignored'),
    staged: git('diff', '--cached'),
    edited: git('diff'),
    refs: git('for-each-ref'),
    worktrees: git('worktree', 'list'),
  });
  return { dir, git, commit, state };
}

export function scratchRepository() {
  const repository = emptyRepository();
  const first = repository.commit('Start', { 'build.cjs': BUILD_SCRIPT, 'page/index.html': 'first' });
  return { ...repository, first };
}
