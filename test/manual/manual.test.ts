import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { loadSuite } from '../../scenarios/suite.ts';
import { FIGURE_LISTS } from '../../scripts/manual/figures.ts';
import { manualPages, regenerate } from '../../scripts/manual/pages.ts';
import { brokenLinks, linksOf } from '../support/links.ts';
import { scratchDir } from '../support/scratch.ts';

const pages = manualPages();
const read = (file: string) => readFileSync(file, 'utf8');
const targets = pages.flatMap(linksOf).map(({ target }) => relative('.', target));

it.each(pages)('%s is up to date, or else needs "npm run manual"', async (page) => {
  expect(read(page)).toBe(await regenerate(page));
});

it.each(pages)('every link and anchor in %s resolves', (page) => {
  expect(brokenLinks(page)).toEqual([]);
});

it('finds a missing file, picture and anchor', () => {
  const dir = scratchDir({ 'a.md': '# `A` b\n[1](#a-b) [2](#c) [3](b.md) ![4](c.png) `[5](d.md)`' });
  expect(brokenLinks(join(dir, 'a.md'))).toEqual(['#c', 'b.md', 'c.png']);
});

it('links to every page and picture', () => {
  const files = readdirSync('docs', { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  expect(files.filter((file) => !targets.includes(file))).toEqual([]);
});

it('ships every page, and all that the pages link to', () => {
  const { files } = JSON.parse(read('package.json'));
  const isShipped = (path: string) =>
    ['README.md', ...files].some((entry) => `${path}/`.startsWith(`${entry.replace(/\/\*\*.*/, '')}/`));
  expect([...pages, ...targets].filter((path) => !isShipped(path))).toEqual([]);
});

it('has every page that the source names', () => {
  const named = execFileSync('git', ['grep', '-ohE', 'docs/[a-z/-]+\\.md', '--', ':!test', ':!*.md']);
  expect(
    String(named)
      .split('\n')
      .filter((page) => page && !pages.includes(page)),
  ).toEqual([]);
});

it('lists every figure', () => {
  const page = read('docs/reference/figures.md');
  const figures = Object.values(FIGURE_LISTS).flat();
  expect(figures.filter(({ key }) => !page.includes(`- \`${key}\``))).toEqual([]);
});

it('has example suites that load', () => {
  const examples = [
    ...pages
      .map(read)
      .join('\n')
      .matchAll(/```yaml\n# (\S+\.yaml)\n(.*?)```/gs),
  ];
  const dir = scratchDir(Object.fromEntries(examples.map(([, name, text]) => [name, text])));
  const configs = (name: string) => loadSuite(resolve(dir, name)).configs.length;
  expect(['tiers.yaml', 'shortlist.yaml', 'game.yaml', 'app.yaml'].map(configs)).toEqual([6, 3, 2, 2]);
});
