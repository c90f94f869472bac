import { existsSync } from 'node:fs';
import { lutimes, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { shortCommit } from '../../../results/alerts/words.ts';
import { EnvironmentError } from '../../../system/errors.ts';
import { PACKAGE_ROOT } from '../../../system/paths.ts';
import type { Progress } from '../../../system/progress.ts';
import { runLogged, type CommandFailure } from './command.ts';
import { keyOf, markUsed, removeUnused } from './folders.ts';
import { withLock } from '../../../system/file-lock.ts';
import { exposePackages, providePackages } from './packages.ts';
import { isUrl, type Repository, type RepositoryOptions } from './repository.ts';
import type { Snapshot } from './snapshot.ts';
import { scriptsIn, signOfBuild } from './static-page.ts';
import { submodulesOf } from './submodules.ts';

/** The baker and the page. Measuring needs no dashboard. */
export const DEFAULT_BUILD_COMMAND = 'npm run build:node && npm run build:page';
const OWN_PAGE_COMMAND = 'npm run build';
/** Every edit of a working tree makes a new snapshot, so only the latest are kept. */
const KEPT_SNAPSHOTS = 10;

export interface BuildOptions extends RepositoryOptions {
  /** A shell command, run in the worktree, that leaves the page in dist/page. */
  command?: string;
  /** The repository is the user's own. Its suite says where the page is left, and the default command is `npm run build`. */
  isUsers?: boolean;
  /** What is measured needs no build, unless `command` is given. */
  isSource?: boolean;
  /** Where pages are left, from the repository's root. */
  outputs?: string[];
  progress?: Progress;
}

export interface BuiltCommit {
  /** The ref as it was asked for, or the start of a full hash. */
  label: string;
  /** The worktree's root, which holds dist/. */
  dir: string;
  commit: string;
  /** It has changes on top of `commit`. */
  dirty: boolean;
  /** The repository's folder. One that is a URL has none. */
  checkout?: string;
  /** There was nothing to build, so its page is as it was committed. */
  isStatic: boolean;
}

interface Source extends Snapshot {
  label: string;
  isWorkingTree?: boolean;
}

/** The commit exists but does not build. A failure is never cached, since the machine may be its cause. */
export class BuildError extends EnvironmentError {
  readonly commit: string;
  readonly reason: string;

  constructor({ head, isWorkingTree }: Source, { reason, output }: CommandFailure) {
    const source = isWorkingTree
      ? 'The working tree, without its ignored files,'
      : `Commit ${shortCommit(head)}`;
    super(`${source} does not build: ${reason}.${output && `\n${output}`}`);
    this.commit = head;
    this.reason = reason;
  }
}

/** Builds `source.commit` in a worktree of its own, or finds it built. */
export async function build(
  repository: Repository,
  source: Source,
  options: BuildOptions,
): Promise<BuiltCommit> {
  const { command: given = DEFAULT_BUILD_COMMAND, isUsers, outputs = [], signal, progress } = options;
  const { label, head, commit } = source;
  const { location } = repository;
  const checkout = isUrl(location) ? undefined : location;
  const usesOwnDefault = isUsers === true && given === DEFAULT_BUILD_COMMAND;
  const isCheckoutOnly = usesOwnDefault && options.isSource === true;
  const command = isCheckoutOnly ? '' : usesOwnDefault ? OWN_PAGE_COMMAND : given;
  const dirty = commit !== head;
  const paths = (await repository.filesOf(commit)).flatMap(({ path, type }) => (type === 'blob' ? path : []));
  const committedOutput = paths.filter((path) =>
    outputs.some((dir) => path.startsWith(posix.join(dir, '/'))),
  );
  const submodules = await submodulesOf(repository, commit, options);
  const recipe = [command, ...toolchain(), ...submodules.map(({ path }) => path), ...committedOutput].join(
    '\0',
  );
  const home = join(
    repository.home,
    dirty ? 'snapshots' : 'builds',
    `${commit.slice(0, 16)}-${keyOf(recipe)}`,
  );
  const [dir, done] = [join(home, 'tree'), join(home, 'built')];

  const isStatic = await withLock(home, signal, async (held) => {
    const cached = existsSync(done);
    if (!cached) {
      progress?.step(source.isWorkingTree ? `Building the working tree of ${location}` : `Building ${label}`);
      await rm(home, { recursive: true, force: true });
      await mkdir(home, { recursive: true });
      await repository.addWorktree(commit, dir);
      for (const each of submodules) await each.repository.addWorktree(each.commit, join(dir, each.path));
      // A checkout gives all files the same time, so make would take stale output to be up to date.
      for (const path of committedOutput) await lutimes(join(dir, path), 1, 1);
    }
    const finish = async (): Promise<void> => {
      held.throwIfAborted();
      await writeFile(done, '');
      await markUsed(home);
    };
    if (isCheckoutOnly) return finish().then(() => false);
    const lacksScript = usesOwnDefault && !(await scriptsIn(join(dir, 'package.json'))).includes('build');
    const sign = lacksScript && (await signOfBuild(dir, paths));
    if (sign) throw new BuildError(source, unknownCommand(sign));
    // A cached build's baker needs its packages too, and borrowed ones may have changed since.
    const failure =
      (await providePackages(dir, {
        lenders: [checkout ?? [], PACKAGE_ROOT].flat(),
        installsDir: join(repository.home, 'packages'),
        signal: held,
      })) ?? (cached || lacksScript ? null : await compile(command, dir, { ...options, signal: held }));
    if (failure) throw new BuildError(source, failure);
    if (lacksScript) await exposePackages(dir);
    await finish();
    return lacksScript;
  });
  await removeUnused(dirname(home), dirty ? KEPT_SNAPSHOTS : Infinity);
  return { label, dir, commit: head, dirty, checkout, isStatic };
}

/** A base that was cached under other settings would differ from a fresh build by more than its commit. */
function toolchain(): string[] {
  const bakedIn = Object.keys(process.env).filter((name) => /^(NODE_ENV$|VITE_)/.test(name));
  return [process.version, ...bakedIn.sort().map((name) => `${name}=${process.env[name]}`)];
}

function unknownCommand(sign: string): CommandFailure {
  return {
    reason: `there is no "build" script at its root, though ${sign} suggests a build`,
    output: 'Name the command with --build-command, or give "exit 0" there if the page needs none.',
  };
}

async function compile(
  command: string,
  tree: string,
  { signal, isUsers }: BuildOptions,
): Promise<CommandFailure | null> {
  const failure = await runLogged(command, tree, join(dirname(tree), 'build.log'), signal);
  if (failure || isUsers || existsSync(join(tree, 'dist', 'page', 'index.html'))) return failure;
  return { reason: `"${command}" left no dist/page/index.html`, output: '' };
}
