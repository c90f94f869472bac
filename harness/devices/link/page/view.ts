import type { Document as Report, Table } from '../../../../results/reports/document.ts';
import type { Status } from '../wire.ts';

/** What the phone's owner sees. All that comes from outside is set as text. */

export function part<Part extends HTMLElement>(id: string): Part {
  return document.getElementById(id) as Part;
}

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export function say(headline: string, detail: string): void {
  for (const [id, text] of Object.entries({ headline, detail }))
    if (part(id).textContent !== text) part(id).textContent = text;
}

export function showStatus({ name, run }: Status): void {
  const [bar, field] = [part<HTMLProgressElement>('bar'), part<HTMLInputElement>('name')];
  field.defaultValue = name;
  bar.hidden = !run?.trialsPlanned;
  if (!run) return showIdle();
  part('report').replaceChildren();
  Object.assign(bar, { max: run.trialsPlanned || 1, value: run.trialsDone });
  const minutes = Math.ceil((run.leftS ?? 0) / 60);
  say(
    run.leftS === null
      ? 'Measuring'
      : `Measuring: about ${minutes > 1 ? `${minutes} minutes` : 'a minute'} left`,
    `${run.step}. Keep this page in front.`,
  );
}

export function showIdle(): void {
  part('bar').hidden = true;
  say(
    part('report').hasChildNodes() ? 'Done' : 'Waiting for a run',
    'Leave this page open, and the next run starts by itself.',
  );
}

/** A table is too wide for a phone, so each row becomes a card. */
function cardsOf({ columns, rows }: Table): HTMLElement[] {
  return rows.map(([name, ...values]) => {
    const figures = values.flatMap((value, index) => {
      const { head, kind } = columns[index + 1];
      return value === '–'
        ? []
        : element('div', kind === 'text' ? 'wide' : '', element('dt', '', head), element('dd', '', value));
    });
    return element('div', 'card', element('h3', '', name), element('dl', '', ...figures));
  });
}

export function showReport({ outcome, caveats, sections, alarms, legend }: Report): void {
  const paragraphs = (texts: string[], className = ''): HTMLElement[] =>
    texts.map((text) => element('p', className, text));
  part('report').replaceChildren(
    ...paragraphs(caveats, 'card caveat'),
    ...paragraphs(outcome ? [outcome] : []),
    ...sections.flatMap(({ title, notes, tables }) => [
      element('h2', '', title),
      ...paragraphs(notes),
      ...tables.flatMap(cardsOf),
    ]),
    ...alarms.flatMap(({ title, items }) =>
      items.length > 0 ? [element('h2', '', title), ...paragraphs(items, 'quiet')] : [],
    ),
    ...paragraphs([legend], 'quiet'),
  );
}
