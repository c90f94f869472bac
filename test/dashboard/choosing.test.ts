import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, test } from 'vitest';
import { openMemoryStore, type Store } from '../../results/store/store.ts';
import { makeRecord, makeScenario, saveRecord, scratchDir, scratchStore } from '../results/runs.ts';
import { runCli } from '../support/cli.ts';
import { inventHistory } from '../support/history/index.ts';
import { runOn } from './costs.ts';
import { check, checkUsable, useDashboard } from './browser.ts';
import { saveMatrix } from './matrix.ts';

const open = useDashboard();
let lab: Store;
let history: Awaited<ReturnType<typeof inventHistory>>;

beforeAll(async () => {
  lab = await openMemoryStore();
  history = await inventHistory(lab, { phones: 3, nights: 1, cells: 5, frames: 20, soakFrames: 0 });
});
afterAll(() => lab.close());

const table = (page: Page, name: string) => page.locator(`[role=region][aria-label="${name}"]`);
const row = (page: Page, name: string, config: string) =>
  table(page, name).locator(`tr:has(th:text-is("${config}"))`);

async function saved(page: Page, label: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.locator(label).click()]);
  return download;
}

test('choosing a scheme: from every device to one verdict, its price, its picture and its frames', async () => {
  const page = await open(lab);
  await page.goto('/compare');
  await check(page.locator('.answer h2')).toContainText(/splat-vt.* on .*3 devices.*speed of splat/);
  await check(table(page, 'Configs × devices').locator('thead th')).toContainText([
    'Alder 9',
    'Birch Pro',
    'Cedar Lite',
  ]);
  await check(row(page, 'Configs × devices', 'triangle-id').locator('td')).toHaveText(
    Array(3).fill(/6\d% faster/),
  );
  await check(row(page, 'GPU time by pass', 'splat-vt')).toContainText(/3\.\d\d.*0\.\d{3}/);
  await check(page.locator('canvas[aria-label^="Cost against"]')).toHaveAttribute(
    'aria-label',
    /splat-vt.*splat\.$/,
  );
  await checkUsable(page);

  await row(page, 'Configs × devices', 'triangle-id').locator('a').last().press('Enter');
  await check(page.getByText('the device gave no GPU timings')).toBeVisible();
  await check(page.locator('.details-bar')).toBeInViewport();
  await check(row(page, 'Speed', 'triangle-id')).toContainText(/6\d% faster \(\d+–\d+%\).*36\.4/);
  await check(row(page, 'GPU memory', 'splat-vt')).toContainText('195.9');
  await check(row(page, 'Traffic', 'splat')).toContainText('17.2');
  await check(row(page, 'Energy', 'splat')).toContainText(/7\d\.\d/);

  await page.locator('label:has(> span:text-is("Baseline")) select').selectOption('triangle-id');
  await check(row(page, 'Speed', 'splat')).toContainText(/6\d% slower/);
  await table(page, 'Speed')
    .locator('button:has-text("PSNR")')
    .filter({ hasNotText: 'blend' })
    .press('Enter');
  await page.locator('.wipe input').press('Home');
  await check(page).toHaveURL(/wipe=0/);
  await page.locator('.wipe button:text("Difference")').press('Enter');

  await page.reload();
  const byPicture = ['triangle-id-vt', 'splat-vt', 'triangle-id', 'square-id', 'splat'];
  await check(table(page, 'Speed').locator('tbody th')).toHaveText(byPicture);
  await check(page.locator('canvas[aria-label="Difference map"]')).toBeVisible();
  await check(page.locator('.wipe figcaption')).toContainText('mean FLIP error');
  const file = await (await saved(page, '[aria-label="Save Speed as CSV"]')).path();
  const records = parse(readFileSync(file), { columns: true, bom: true });
  check(records.map(({ Config }) => Config)).toEqual(byPicture);
  check(records[4]).toMatchObject({
    Device: 'Cedar Lite',
    Caveats: 'invented',
    'Verdict (against triangle-id)': check.stringContaining('slower'),
  });

  await page.getByText('Open the run and its trials').press('Enter');
  await row(page, 'Trials', 'splat-vt').locator('a').first().press('Enter');
  await check(page.locator('h1')).toHaveText('Trial 1 of splat-vt');
  await check(page.locator('.lanes h3')).toContainText(['Frame time', 'Pages rendered']);
});

test('runs are filtered, ticked and set against the older one', async () => {
  const page = await open(lab, { colorScheme: 'dark' });
  await page.goto('/runs');
  await page.locator('select').first().selectOption('Birch Pro');
  const ticks = page.locator('.runs input');
  await check(ticks).toHaveCount(2);
  for (const tick of await ticks.all()) await tick.press('Space');
  await checkUsable(page);
  await page.getByText('Compare 2 runs').press('Enter');
  await check(page).toHaveURL(new RegExp(`against=${history.lastNight[1].run.id}`));
  await check(page.getByText('Not interleaved')).toBeVisible();

  await page.locator('[aria-label="Configs: All 5"]').press('Enter');
  await page.locator('.chips label:text-is("square-id") input').press('Space');
  await check(table(page, 'Configs × runs').locator('tbody tr')).toHaveCount(4);
  await page.goBack();
  await check(table(page, 'Configs × runs').locator('tbody tr')).toHaveCount(5);
  await page.locator('[aria-label="Runs: 2 runs"]').press('Enter');
  await page.locator('.chips button').last().press('Enter');
  await check(page.locator('.picker-list input:checked')).toHaveCount(1);
  await checkUsable(page);
});

test('a suite with a baseline for each tier shows its tiers side by side', async () => {
  const store = await scratchStore();
  const costsMs = { 'splat tier=high': 8, 'splat tier=low': 4, 'ids tier=high': 4, 'ids tier=low': 6 };
  const record = runOn('Phone', costsMs, { baseline: 'splat tier=high' });
  const cells = record.cells.map((cell, index) => ({ ...cell, baselineId: record.cells[index % 2].id }));
  await saveRecord(store, { ...record, cells });
  const page = await open(store);
  await page.goto('/compare');
  await check(page.locator('.answer')).toContainText(
    /ids .* 1 of 2 settings.*splat is the fastest on tier=low/,
  );
  const ids = row(page, 'Configs × settings', 'ids').locator('a');
  await check(ids).toHaveText([/faster/, /slower/]);
  await ids.last().press('Enter');
  await page.getByText('Open the run and its trials').press('Enter');
  await check(page.locator('.answer')).toContainText(/tier=low.*splat is the fastest/);
  await check(table(page, 'Speed').locator('tbody th')).toHaveText(['splat', 'ids']);
});

test('a large run shows its problems and scenes, and its saved report needs no server', async () => {
  const dataDir = scratchDir();
  const store = await scratchStore(dataDir);
  await saveMatrix(store);
  const page = await open(store);
  await page.goto('/runs/latest');
  await check(page.locator('.notice')).toHaveText([/Stand-in phone/, /Software GPU/]);
  await check(page.locator('.problems')).toContainText(/device was lost.*floor has only one material/);
  await check(row(page, 'Work per frame', 'splat-vt')).toContainText(/97\.37$/);
  await check(page.getByText('no such sensor')).toBeVisible();

  const file = join(dataDir, 'run.html');
  const download = await (await saved(page, 'a[download]')).path();
  check(await runCli(['report', 'latest', '--data', dataDir, '-o', file])).toMatchObject({ exitCode: 0 });
  check(readFileSync(file).equals(readFileSync(download))).toBe(true);

  await page.context().setOffline(true);
  await page.goto(pathToFileURL(file).href);
  await check(row(page, 'Speed', 'triangle-id')).toContainText(/98% faster \(.*41\.3/);
  await check(page.locator('.notice')).toHaveText([/Stand-in phone/, /Software GPU/]);
  await check(page.locator('.wipe img').first()).toHaveJSProperty('naturalWidth', 1200);
  await check(page.getByText('The pictures are identical.')).toBeVisible();
  await page.locator('.details-bar a:text("paced")').click();
  await check(row(page, 'Speed', 'splat tier=low')).toContainText(/at least [\d.]+% faster/);
  const csv = await (await saved(page, '[aria-label="Save Every scene as CSV"]')).path();
  check(parse(readFileSync(csv), { columns: true, bom: true })).toHaveLength(24);
});

test("users' text stays text, in pages, a report and CSV", async () => {
  const store = await scratchStore();
  const text = '=1+1</script><b id="markup">bold</b> & "quoted"';
  const plans = [
    { ms: [1], configName: text, scenario: makeScenario(text) },
    { ms: [], failure: text },
  ];
  const record = makeRecord(plans, { suite: text, warnings: [text] });
  await saveRecord(store, record);
  const page = await open(store);
  await page.goto('/runs/latest');
  const report = join(scratchDir(), 'run.html');
  await (await saved(page, 'a[download]')).saveAs(report);
  for (const url of ['/runs', '/compare', `/trials/${record.trials[0].id}`, pathToFileURL(report).href]) {
    await page.goto(url);
    await check(page.locator('main')).toContainText(text);
    await check(page.locator('#markup')).toHaveCount(0);
  }
  const csv = await (await saved(page, '[aria-label="Save Speed as CSV"]')).path();
  check(parse(readFileSync(csv), { columns: true, bom: true })[0].Config).toBe(`'${text}`);
});

test('an empty store names the command that fills it, and a running run refreshes itself', async () => {
  const store = await scratchStore();
  const page = await open(store, { colorScheme: 'dark' });
  await page.goto('/compare');
  await check(page.getByText('npx terralab run quick')).toBeVisible();
  await page.goto('/runs/abc');
  await check(page.getByRole('alert')).toContainText('no runs yet');

  const record = makeRecord([{ ms: [8, 8.1] }, { configName: 'ids', ms: [4, 4.1] }]);
  const running = { ...record.run, status: 'running', endedAt: null };
  await store.saveRun(running);
  await page.clock.install();
  await page.goto('/runs/latest');
  await check(page.locator('.badge.running')).toBeVisible();
  // In a real run's order: the page stops refreshing once it has seen the run finished.
  await saveRecord(store, { ...record, run: running });
  await store.saveRun(record.run);
  await check(async () => {
    await page.clock.fastForward(5000);
    await check(page.locator('.badge.running')).toHaveCount(0, { timeout: 200 });
  }).toPass({ timeout: 30_000 });
  await check(row(page, 'Speed', 'ids')).toContainText('4.05');
  await checkUsable(page);
});
