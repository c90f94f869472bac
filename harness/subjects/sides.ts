/** The builds that `--against` and `--ref` ask for. */
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Suite } from '../../scenarios/suite.ts';
import { buildRef, buildSnapshot, type BuildOptions, type BuiltCommit } from './builds/index.ts';
import { Repository } from './builds/repository.ts';
import { takeSnapshot } from './builds/snapshot.ts';
import { checkoutAt, workingTreeFor } from './builds/working-tree.ts';
import { InputError } from '../../system/errors.ts';
import type { Progress } from '../../system/progress.ts';
import { buildKindOf, subjectOf } from './index.ts';
import { PACKAGE_ROOT } from '../../system/paths.ts';

/** Source files, as opposed to documentation. */
const SOURCE_FILE = /\.([cm]?[jt]sx?|html?|s?css|glsl|wgsl|wesl|vert|frag|rs|c|cc|cpp|cs|gd)$/i;

export interface SideFlags {
  against?: string;
  ref?: string;
  repo?: string;
  buildCommand?: string;
  /** The store's folder, which is no part of the working tree. */
  data: string;
}

export async function buildSides(
  suite: Suite,
  flags: SideFlags,
  { signal, progress }: { signal: AbortSignal; progress: Progress },
): Promise<{ build?: BuiltCommit; against?: BuiltCommit }> {
  const { against, ref, repo, buildCommand: command, data } = flags;
  if (against === undefined && ref === undefined) return {};
  const { project, checkComparable } = subjectOf(suite);
  if (against !== undefined) checkComparable?.();
  const refs = await Repository.open(repo ?? (await defaultRepository(project?.dir)), { signal });
  const outputs = project?.outputsIn(refs.location);
  const options: BuildOptions = { command, ...buildKindOf([suite]), outputs, signal, progress };
  const built = async (name?: string): Promise<BuiltCommit | undefined> =>
    name === undefined ? undefined : buildRef(refs.location, name, options);
  if (against === undefined || ref !== undefined)
    return { against: await built(against), build: await built(ref) };

  const base = await refs.resolve(against);
  const checkout = await (project ? checkoutOfProject(refs, project.dir) : checkoutOfRuntime(refs, repo));
  if (!checkout) return { against: await built(against) };
  const snapshot = await takeSnapshot(checkout, { signal, leaveOut: [resolve(data)] });
  const build = await buildSnapshot(checkout, snapshot, options);
  if (build.isStatic) await checkPageIsSource([refs, base], [checkout, snapshot.commit], outputs ?? []);
  return { against: await built(against), build };
}

async function defaultRepository(projectDir?: string): Promise<string> {
  if (projectDir === undefined) return PACKAGE_ROOT;
  return ((await checkoutAt('.')) ?? (await checkoutAt(projectDir)))?.location ?? '.';
}

async function checkoutOfProject(refs: Repository, dir: string): Promise<Repository> {
  const checkout = (await workingTreeFor(refs, [dir, '.'])) ?? (await checkoutAt('.'));
  if (checkout) return checkout;
  throw new InputError(
    '--against builds your working tree too, and there is none here. Run it in a checkout, or name the other side with --ref.',
  );
}

/** An installed terralab has no working tree, and TERRALAB_PAGE names a page that is already built. */
async function checkoutOfRuntime(refs: Repository, repo?: string): Promise<Repository | undefined> {
  if (process.env.TERRALAB_PAGE) return undefined;
  const checkout = await workingTreeFor(refs, repo === undefined ? [] : ['.']);
  return checkout ?? (existsSync(join(PACKAGE_ROOT, '.git')) ? checkoutAt(PACKAGE_ROOT) : undefined);
}

type Side = [Repository, commit: string];

/** Changed code beside an unchanged page may mean that the page is output, built by a command that was not named. */
async function checkPageIsSource(before: Side, after: Side, places: string[]): Promise<void> {
  const [old, now] = await Promise.all(
    [before, after].map(([repository, commit]) => repository.filesOf(commit)),
  );
  const [oldHashes, newHashes] = [old, now].map(
    (files) => new Map(files.map(({ path, hash }) => [path, hash])),
  );
  const changed = [...old, ...now]
    .map(({ path }) => path)
    .filter((path) => oldHashes.get(path) !== newHashes.get(path));
  const isOfPage = (path: string): boolean =>
    places.some((dir) => dir === '.' || `${path}/`.startsWith(`${dir}/`));
  const source = changed.find((path) => SOURCE_FILE.test(path));
  if (source === undefined || changed.some(isOfPage)) return;
  throw new InputError(
    `${source} has changed but the page has not, and there is no "build" script to make one from the other. Name the command with --build-command, or give "exit 0" there if the page needs none.`,
  );
}
