import type { JSX } from 'preact';
import { plural } from '../../../results/text/format.ts';
import type { Comparison } from '../../compare/comparison.ts';
import { navigate, useQuery } from '../browser.ts';
import { LimitsField } from '../cells/choices.tsx';
import { SceneControls } from '../cells/scene-controls.tsx';
import { Select } from '../parts/controls.tsx';
import { runLabel } from './labels.ts';
import { CLOSED, ConfigPicker, RunPicker } from './pickers.tsx';

export function Controls(props: { comparison: Comparison; names: string[]; chosen: string[] }): JSX.Element {
  const {
    comparison: { runs, scenes, scene, against },
    names,
    chosen,
  } = props;
  const query = useQuery();
  const baseline = query.get('baseline');
  const ownBaselines = [...new Set(runs.map((run) => (run.builds ? 'The first build' : run.baseline)))];
  const hasSeveral = runs.some(
    ({ builds, cells }) => !builds && cells.filter(({ isBaseline }) => isBaseline).length > 1,
  );
  const own = ownBaselines.length === 1 && !hasSeveral ? `${ownBaselines[0]} (default)` : "Each suite's own";
  const byDefault = against ? 'The same config' : own;
  const whichRuns = runs.length === 1 ? runLabel(runs[0], runs) : plural(runs.length, 'run');
  return (
    <>
      <div class="filters compare-controls">
        <Opener label="Runs" panel="runs" value={whichRuns} />
        <Opener
          label="Configs"
          panel="configs"
          value={
            chosen.length === names.length ? `All ${names.length}` : `${chosen.length} of ${names.length}`
          }
        />
        <Select
          label="Baseline"
          param="baseline"
          value={baseline ?? ''}
          choices={[{ value: '', label: byDefault }, ...names.map((name) => ({ value: name, label: name }))]}
        />
        <Select
          label="Baseline from"
          param="against"
          value={against ?? ''}
          choices={[
            { value: '', label: 'The same run' },
            ...runs.map((run) => ({ value: run.id, label: runLabel(run, runs) })),
          ]}
        />
        {scene && <SceneControls scenes={scenes} open={scene} />}
        <LimitsField runs={runs} />
      </div>
      {query.get('pick') === 'runs' && <RunPicker runs={runs} against={against} />}
      {query.get('pick') === 'configs' && <ConfigPicker names={names} chosen={chosen} />}
    </>
  );
}

function Opener({ label, panel, value }: { label: string; panel: string; value: string }): JSX.Element {
  const isOpen = useQuery().get('pick') === panel;
  return (
    <div class="field">
      <span aria-hidden="true">{label}</span>
      <button
        class="opener"
        aria-label={`${label}: ${value}`}
        aria-expanded={isOpen}
        onClick={() => navigate({ ...CLOSED, pick: isOpen ? null : panel }, { replace: true })}
      >
        <span>{value}</span>
      </button>
    </div>
  );
}
