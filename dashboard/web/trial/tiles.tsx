import type { JSX } from 'preact';
import { figureOf, PASS_PREFIX } from '../../../results/figures/catalogue.ts';
import { ENERGY, PACING, SOAK, SPEED } from '../../../results/figures/metrics.ts';
import type { TrialDetail } from '../../api/trials.ts';
import { explainAbsent } from '../cells/figures.tsx';

export function Tiles({ detail: { trial, cell, missing } }: { detail: TrialDetail }): JSX.Element {
  const passes = Object.entries(trial.gpuMsByPass ?? {}).map(([pass, ms]) => ({
    ...figureOf(PASS_PREFIX + pass),
    head: `GPU, ${pass}`,
    value: ms,
  }));
  const own = Object.entries(trial.appFigures ?? {}).map(([key, value]) => ({ ...figureOf(key), value }));
  const figures = [
    ...SPEED,
    ...(cell.mode === 'paced' ? PACING : []),
    ...ENERGY,
    ...(trial.soak ? SOAK : []),
  ];
  const metrics: typeof trial.metrics = {
    ...trial.metrics,
    fps: trial.metrics.frameMs && 1000 / trial.metrics.frameMs,
  };
  const tiles = [...figures.map((figure) => ({ ...figure, value: metrics[figure.key] })), ...passes, ...own];
  const absent = figures
    .filter(({ key }) => key in missing)
    .map(({ key, head }): [string, string] => [head, missing[key]]);
  if (passes.length === 0) absent.push(['GPU time', 'the device gave no GPU timings']);
  return (
    <section class="card tiles" aria-label="Figures">
      <dl>
        {tiles.map(
          ({ head, sub, scale, format, value }) =>
            value !== undefined && (
              <div>
                <dt>{head}</dt>
                <dd>
                  <strong>{format(value * scale)}</strong> {sub}
                </dd>
              </div>
            ),
        )}
      </dl>
      {absent.length > 0 && <p class="quiet">{explainAbsent(absent)}</p>}
    </section>
  );
}
