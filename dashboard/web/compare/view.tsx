import type { JSX } from 'preact';
import { groupBy } from '../../../system/collections.ts';
import type { Run } from '../../../results/record/format.ts';
import { rowsOf, toldApart, type Row } from '../../../results/ranking/rows.ts';
import { bySetting } from '../../../results/ranking/settings.ts';
import { plural, shortId } from '../../../results/text/format.ts';
import type { Comparison } from '../../compare/comparison.ts';
import { pathWith, useQuery } from '../browser.ts';
import { AnswerCard } from '../cells/answer-card.tsx';
import { buildSides, ChangedPictures, type NamedChange } from '../cells/changed-pictures.tsx';
import { Choices } from '../cells/choices.tsx';
import { Details } from '../cells/details.tsx';
import { Matrix } from '../cells/matrix.tsx';
import { Problems, problemsOf } from '../cells/problems.tsx';
import { marksOf } from '../cells/run-marks.tsx';
import { Select } from '../parts/controls.tsx';
import { CsvContext } from '../parts/csv.ts';
import { Caveats, Marks, marksInWords } from '../parts/marks.tsx';
import { Notice } from '../parts/states.tsx';
import { answerOf } from './answer.ts';
import { cautionsFor } from './cautions.ts';
import { Controls } from './controls.tsx';
import { runLabel, splitNames } from './labels.ts';

/** Up to this many cells are detailed together unless the user says otherwise. */
const FEW_ROWS = 10;
/** In the name of a CSV file. */
const RUNS_NAMED = 3;

interface Slice {
  value: string;
  label: string;
  rows: Row[];
}

function withReferences(some: Row[], all: Row[]): Row[] {
  const ids = new Set(some.flatMap(({ id, baselineId }) => [id, baselineId]));
  return all.filter(({ id }) => ids.has(id));
}

export function ComparisonView({ comparison }: { comparison: Comparison }): JSX.Element {
  const { runs, scene, against } = comparison;
  const query = useQuery();
  const labels = new Map(runs.map((run) => [run.id, runLabel(run, runs)]));
  const labelOf = ({ id }: Run): string => labels.get(id) ?? id;
  const placeOf = ({ run, setting }: Row): string =>
    setting && runs.length === 1 ? setting : [labelOf(run), setting].filter(Boolean).join(', ');
  const all = rowsOf(runs);
  const names = [...new Set(all.map(({ name }) => name))];
  const wanted = query.has('configs') ? splitNames(query.get('configs') ?? '') : names;
  const chosen = names.filter((name) => wanted.includes(name));
  const picked = withReferences(
    all.filter(({ name }) => chosen.includes(name)),
    all,
  );
  const byRun = groupBy(picked, ({ run }) => run);
  const rows = against ? toldApart(picked, placeOf) : [...byRun.values()].flatMap(bySetting);

  const byPlace = [...groupBy(rows, placeOf)].map(([label, rows]) => {
    const [{ run, setting }] = rows;
    return { run, setting, value: ['run', run.id, setting].filter(Boolean).join(':'), label, rows };
  });
  const byConfig = [...groupBy(rows, ({ name }) => name)].map(([name, rows]) => ({
    value: `config:${name}`,
    label: `${name} everywhere`,
    rows,
  }));
  const everything = { value: 'all', label: 'Everything', rows: byConfig.flatMap(({ rows }) => rows) };
  const slices: Slice[] = [everything, ...byPlace, ...byConfig];
  const usual =
    against && rows.length <= FEW_ROWS
      ? everything
      : (byPlace.find(({ run }) => run.id !== against) ?? everything);
  const open = slices.find(({ value }) => value === query.get('details')) ?? usual;
  const openPlace = byPlace.find((slice) => slice === open);
  const runNoun = new Set(runs.map(({ device }) => device.id)).size === runs.length ? 'device' : 'run';
  const noun = byPlace.length > byRun.size ? 'setting' : runNoun;
  const places = byPlace.map((place) => ({
    key: place.value,
    label: place.label,
    sub: marksInWords(marksOf(place.run)) || undefined,
    link: { details: place.value },
    isOpen: place === openPlace,
    rows: place.rows,
  }));
  const cautions = cautionsFor(rows, runs, labelOf).join(' ');
  const reference = runs.find(({ id }) => id === against);
  const asked = query.get('baseline') ?? undefined;
  const baseline = asked && reference ? `${asked} on ${labelOf(reference)}` : asked;
  const problems = runs.flatMap((run) =>
    problemsOf(
      all.filter((row) => row.run === run),
      run.gate,
      runs.length > 1 ? ` on ${labelOf(run)}` : '',
    ),
  );
  const changes = runs.flatMap((run) => {
    const sides: NamedChange['sides'] = reference ? [labelOf(reference), labelOf(run)] : buildSides(run);
    return run.gate?.changedPictures.map((change) => ({ ...change, sides })) ?? [];
  });
  const isGated = runs.some(({ gate }) => gate);
  const covered = runs.filter((run) => byRun.has(run) || run.gate || (isGated && run === reference));
  const marked = covered.map(marksOf);
  const columns = { Scenario: scene?.scenario, Mode: scene?.mode, Runs: runs.map(({ id }) => id).join(' ') };
  const name = [
    'compare',
    scene?.scenario,
    scene?.mode,
    ...runs.slice(0, RUNS_NAMED).map(({ id }) => shortId(id)),
  ];
  return (
    <>
      <Controls comparison={comparison} names={names} chosen={chosen} />
      <Choices rows={picked} runs={runs} />
      <AnswerCard answer={answerOf(comparison, rows, { placeOf, noun, baseline })}>
        {isGated ? 'Every scene, on ' : scene && `${scene.scenario}, ${scene.mode}, on `}
        {covered.length === 1 ? labelOf(covered[0]) : plural(covered.length, runNoun)}
        <Marks
          of={{
            software: marked.some((each) => each.software),
            standIn: marked.some((each) => each.standIn),
            invented: marked.some((each) => each.invented),
          }}
        />
      </AnswerCard>
      <Caveats of={marked} />
      {cautions && <Notice tone="caveat">{cautions}</Notice>}
      <Problems problems={problems} />
      <ChangedPictures changes={changes} />
      {places.length > 1 && (
        <CsvContext.Provider value={{ name, columns }}>
          <Matrix title={`Configs × ${noun}s`} noun={noun[0].toUpperCase() + noun.slice(1)} places={places} />
        </CsvContext.Provider>
      )}
      <div class="details-bar">
        {places.length > 1 && (
          <Select label="Details of" param="details" value={open.value} choices={slices} />
        )}
        {openPlace && (
          <a
            class="button"
            href={pathWith(`/runs/${openPlace.run.id}`, { ...scene, setting: openPlace.setting ?? null })}
          >
            Open the run and its trials
          </a>
        )}
      </div>
      {rows.length > 0 && (
        <CsvContext.Provider value={{ name: [...name, open.label], columns: {} }}>
          <Details
            rows={toldApart(
              against || openPlace ? withReferences(open.rows, everything.rows) : open.rows,
              placeOf,
            )}
          />
        </CsvContext.Provider>
      )}
    </>
  );
}
