import type { JSX } from 'preact';
import { choicesWithin, configToPaste } from '../../../results/ranking/choice.ts';
import { readLimits, type Maxima } from '../../../results/ranking/limits.ts';
import type { Row } from '../../../results/ranking/rows.ts';
import { deviceLabel } from '../../../results/record/device-name.ts';
import type { Run } from '../../../results/record/format.ts';
import { navigate, useQuery } from '../browser.ts';
import { Copyable } from '../parts/copyable.tsx';
import { Marks } from '../parts/marks.tsx';
import { Notice } from '../parts/states.tsx';
import { FrontierPlot } from './frontier-plot.tsx';
import { marksOf } from './run-marks.tsx';

/** Those in the URL, or else the ones that a search was given. Text that is not limits gives the reason. */
export function useLimits(runs: Run[]): { text: string; limits?: Maxima | string } {
  const given = useQuery().get('max');
  const stored = runs.find(({ limits }) => limits)?.limits ?? {};
  const text =
    given ??
    Object.entries(stored)
      .map(([figure, limit]) => `${figure}=${limit}`)
      .join();
  return { text, limits: text.trim() === '' ? undefined : readLimits(text) };
}

export function LimitsField({ runs }: { runs: Run[] }): JSX.Element {
  const { text, limits } = useLimits(runs);
  return (
    <label class="field limits">
      <span>Limits</span>
      <input
        type="text"
        value={text}
        placeholder="frameMs=4,gpuBytes=100MB"
        spellcheck={false}
        aria-invalid={typeof limits === 'string'}
        onChange={(event) => navigate({ max: event.currentTarget.value })}
      />
    </label>
  );
}

/** Each device's best picture within the limits, with its frontier. */
export function Choices({ rows, runs }: { rows: Row[]; runs: Run[] }): JSX.Element | null {
  const { limits } = useLimits(runs);
  if (limits === undefined) return null;
  if (typeof limits === 'string') return <Notice tone="caveat">Limits: {limits}.</Notice>;
  const choices = choicesWithin(rows, limits);
  if (choices.length === 0)
    return <Notice tone="caveat">No config here has both a time and a picture score.</Notice>;
  return (
    <>
      {choices.map(({ row, rows: peers, misses, answer }) => (
        <section
          key={row.id}
          class="card answer choice"
          aria-label={`Choice for ${deviceLabel(row.run.device)}`}
        >
          <p class="badged quiet">
            {deviceLabel(row.run.device)} <Marks of={marksOf(row.run)} />
          </p>
          <h2>{answer.headline}</h2>
          {answer.details.map((text) => (
            <p>{text}</p>
          ))}
          {misses.length === 0 && (
            <p>
              <Copyable text={configToPaste('chosen', row.declaredConfig)} />
            </p>
          )}
          {peers.length > 1 && <FrontierPlot rows={peers} chosen={row} limits={limits} />}
        </section>
      ))}
    </>
  );
}
