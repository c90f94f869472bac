import type { JSX } from 'preact';
import { answerWithin } from '../../../results/ranking/answer.ts';
import { gateAnswer } from '../../../results/ranking/changes.ts';
import { rowsOf } from '../../../results/ranking/rows.ts';
import { contestsOf } from '../../../results/ranking/settings.ts';
import { shortId } from '../../../results/text/format.ts';
import { deviceLabel } from '../../../results/record/device-name.ts';
import { chooseScene, isScene, scenesOf } from '../../compare/scenes.ts';
import type { RunDetail } from '../../report/detail.ts';
import { usePinned, useQuery, useTitle } from '../browser.ts';
import { AnswerCard } from '../cells/answer-card.tsx';
import { buildSides, ChangedPictures } from '../cells/changed-pictures.tsx';
import { Choices } from '../cells/choices.tsx';
import { Details } from '../cells/details.tsx';
import { Matrix } from '../cells/matrix.tsx';
import { Problems, problemsOf, type Problem } from '../cells/problems.tsx';
import { SceneControls } from '../cells/scene-controls.tsx';
import { csvSubjectOf, marksOf } from '../cells/run-marks.tsx';
import { Select } from '../parts/controls.tsx';
import { CsvContext } from '../parts/csv.ts';
import { Marks } from '../parts/marks.tsx';
import { Empty } from '../parts/states.tsx';
import { BudgetsCard } from './budgets.tsx';
import { Heading } from './heading.tsx';
import { TrialsCard } from './trials.tsx';
import './run.css';

/** One scene is open at a time, under a matrix of them all. Not `served`, it is a saved report, with no links. */
export function RunView({ run, served }: { run: RunDetail; served: boolean }): JSX.Element {
  const query = useQuery();
  useTitle(`${run.suite} ${shortId(run.id)}`);
  const rows = rowsOf([run]);
  const scenes = scenesOf(rows);
  const scene = chooseScene(scenes, { scenario: query.get('scenario'), mode: query.get('mode') });
  const contests = scenes.flatMap((scene) =>
    contestsOf(scene.cells).map(({ setting, rows: cells }) => ({
      ...scene,
      setting,
      cells,
    })),
  );
  const offered = scene ? contests.filter((each) => isScene(each, scene)) : [];
  const open = offered.find(({ setting }) => setting === query.get('setting')) ?? offered.at(0);
  // An unfinished run may gain a scene that would be opened in place of this one.
  const isDefault = !query.has('scenario') && !query.has('mode');
  usePinned(
    open && isDefault && run.status !== 'finished' ? { scenario: open.scenario, mode: open.mode } : {},
  );
  const places = contests.map(({ scenario, mode, setting, cells }) => ({
    label: scenario,
    sub: setting ? `${mode}, ${setting}` : mode,
    link: { scenario, mode, setting: setting ?? null },
    isOpen: cells === open?.cells,
    rows: cells,
  }));
  const { gate } = run;
  const answer = gate
    ? gateAnswer([{ label: deviceLabel(run.device), gate }], open?.cells ?? [])
    : open && answerWithin(open.cells);
  return (
    <CsvContext.Provider value={csvSubjectOf(run)}>
      <Heading run={run} served={served} />
      {open && <Choices rows={open.cells} runs={[run]} />}
      {answer && !run.limits && (
        <AnswerCard answer={answer}>
          {gate ? 'Every scene' : [open?.scenario, open?.mode, open?.setting].filter(Boolean).join(', ')}, on{' '}
          {deviceLabel(run.device)} <Marks of={marksOf(run)} />
        </AnswerCard>
      )}
      <Problems problems={[...problemsOf(rows, gate), ...skipsAndIncidentsOf(run)]} />
      <ChangedPictures
        changes={gate?.changedPictures.map((change) => ({ ...change, sides: buildSides(run) })) ?? []}
      />
      {contests.length > 1 && <Matrix title="Every scene" noun="Scene" places={places} />}
      {open && contests.length > 1 && (
        <div class="details-bar">
          <SceneControls scenes={scenes} open={open} />
          {open.setting && (
            <Select
              label="Setting"
              param="setting"
              value={open.setting}
              choices={offered.map(({ setting = '' }) => ({ value: setting, label: setting }))}
            />
          )}
        </div>
      )}
      {open ? (
        <CsvContext.Provider value={csvSubjectOf(run, [open.scenario, open.mode, open.setting])}>
          <Details rows={open.cells}>
            <TrialsCard rows={open.cells} trials={run.trials} linked={served} />
          </Details>
        </CsvContext.Provider>
      ) : (
        <Empty title="This run has no cells" />
      )}
      <BudgetsCard rows={rows} />
    </CsvContext.Provider>
  );
}

function skipsAndIncidentsOf({ skipped, incidents = [] }: RunDetail): Problem[] {
  return [
    ...skipped.map(({ configName, reason }): Problem => ({ kind: 'Skipped', reason, subject: configName })),
    ...incidents.map(({ step, reason }): Problem => ({ kind: 'Incident', reason, subject: step })),
  ];
}
