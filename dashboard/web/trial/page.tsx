import type { JSX } from 'preact';
import { describeBuild, shortId } from '../../../results/text/format.ts';
import { failureOf } from '../../../results/record/standing.ts';
import { deviceLabel } from '../../../results/record/device-name.ts';
import type { TrialDetail } from '../../api/trials.ts';
import { cellName } from '../../../results/summary/names.ts';
import { useApi } from '../api.ts';
import { pathWith, useTitle } from '../browser.ts';
import { Facts } from '../cells/facts.tsx';
import { switchesOf } from '../cells/row-table.tsx';
import { csvSubjectOf, marksOf } from '../cells/run-marks.tsx';
import { TrialLinks, trialName } from '../cells/trial-links.tsx';
import { CsvContext } from '../parts/csv.ts';
import { Caveats, Marks } from '../parts/marks.tsx';
import { Empty, Loaded, Notice } from '../parts/states.tsx';
import { When } from '../parts/time.tsx';
import { ProtocolCard, TrialReadingsCard } from './conditions.tsx';
import { Frames } from './frames.tsx';
import { Tiles } from './tiles.tsx';
import '../cells/cells.css';
import './trial.css';

export function TrialPage({ id }: { id: string }): JSX.Element {
  return (
    <Loaded
      from={useApi<TrialDetail>(`/api/trials/${encodeURIComponent(id)}`)}
      failure="Cannot show this trial"
    >
      {(detail) => <TrialView detail={detail} />}
    </Loaded>
  );
}

function TrialView({ detail }: { detail: TrialDetail }): JSX.Element {
  const { run, cell, trial, raw, siblings } = detail;
  const { scenario, mode } = cell;
  const failure = failureOf(cell);
  const marks = trial.marks?.map(({ kind, detail }) => `${kind.replace('-', ' ')} (${detail})`).join('; ');
  useTitle(`${trialName(trial)} of ${cellName(cell)}`);
  const facts = {
    Scene: [
      `${scenario.name}, ${mode}${trial.pacedHz ? ` at ${Math.round(trial.pacedHz)} Hz` : ''}`,
      scenario.widthPx > 0 && `${scenario.world.name} · ${scenario.widthPx} × ${scenario.heightPx}`,
    ],
    Device: [...new Set([deviceLabel(run.device), trial.adapter.name])],
    Commit: [describeBuild(run.builds?.find(({ label }) => label === cell.build) ?? run.build)],
    Switches: [
      <span title={switchesOf(cell.config).join('\n')}>
        {switchesOf(cell.declaredConfig).join(' ') || 'the defaults'}
      </span>,
    ],
    'Its trials, ms a frame': [
      siblings.length > 1 && <TrialLinks trials={siblings} currentId={trial.id} linked />,
    ],
  };
  const columns = { Scenario: scenario.name, Mode: mode, Config: cellName(cell), Trial: trial.id };
  const subject = csvSubjectOf(run, [scenario.name, mode, cellName(cell), trialName(trial)], columns);
  return (
    <CsvContext.Provider value={subject}>
      <div class="title-row">
        <div>
          <div class="badged">
            <h1>
              {trialName(trial)} of {cellName(cell)}
            </h1>
            {trial.excluded && <span class="badge failed">left out</span>}
            {trial.soak && <span class="badge">soak</span>}
            <Marks of={marksOf(run)} />
          </div>
          <p class="quiet">
            <When iso={trial.startedAt} /> · in{' '}
            <a href={pathWith(`/runs/${run.id}`, { scenario: scenario.name, mode })}>
              {run.suite} run {shortId(run.id)}
            </a>
          </p>
        </div>
      </div>
      <Facts of={facts} />
      {trial.excluded && <Notice tone="error">Left out of the verdicts: {marks}.</Notice>}
      {!trial.excluded && marks && <Notice tone="caveat">Marked, and still counted: {marks}.</Notice>}
      {failure !== null && (
        <Notice tone="error">Its cell failed, so its times do not count: {failure}</Notice>
      )}
      <Caveats of={[marksOf(run)]} />
      <Tiles detail={detail} />
      {raw === null && (
        <Empty title="Its frames were pruned">
          <p>
            The store no longer keeps this trial's frames and samples. Its figures were computed before they
            were pruned.
          </p>
        </Empty>
      )}
      {raw &&
        (raw.frameMs.some((ms) => ms > 0) ? (
          <Frames detail={detail} raw={raw} />
        ) : (
          <Empty title="It has no frames" />
        ))}
      <div class="pair conditions">
        <ProtocolCard trial={trial} isDesktop={run.device.kind === 'desktop'} />
        <TrialReadingsCard trial={trial} />
      </div>
    </CsvContext.Provider>
  );
}
