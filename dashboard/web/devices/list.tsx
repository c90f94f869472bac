import type { JSX } from 'preact';
import { ABSENT } from '../../../results/text/format.ts';
import type { ListedDevice } from '../../api/devices/schemas.ts';
import { useApi } from '../api.ts';
import { pathWith, useTitle } from '../browser.ts';
import { Caveats, Marks, marksInWords } from '../parts/marks.tsx';
import { Sparkline } from '../parts/sparkline.tsx';
import { Command, Empty, Loaded } from '../parts/states.tsx';
import { Table, type Column } from '../parts/table.tsx';
import { Ago } from '../parts/time.tsx';
import { LinkCard } from './link.tsx';
import { HEALTH, HealthStatus, Holder, nameOfKey } from './parts.tsx';

const REASONS_SHOWN = 2;

function readingColumn(head: string, unit: string, key: 'chargePct' | 'temperatureC'): Column<ListedDevice> {
  const valuesOf = ({ history }: ListedDevice): number[] => history.flatMap(({ end }) => end[key] ?? []);
  const latestOf = (device: ListedDevice): number | null =>
    key === 'chargePct' ? device.chargePct : (valuesOf(device).at(-1) ?? null);
  return {
    head,
    unit: unit.trim(),
    words: true,
    value: latestOf,
    title: ({ history: [run] }) =>
      key === 'temperatureC' && run?.end.sensor ? nameOfKey(run.end.sensor) : undefined,
    show: (device) => {
      const [latest, values] = [latestOf(device), valuesOf(device)];
      if (latest === null) return <span title="The device gave no such reading.">{ABSENT}</span>;
      return (
        <span class="reading">
          <span>{Math.round(latest) + unit}</span>
          <Sparkline values={values} label={`${head} after each of the last ${values.length} runs`} />
        </span>
      );
    },
  };
}

const COLUMNS: Column<ListedDevice>[] = [
  {
    head: 'Device',
    value: ({ name }) => name,
    show: (device) => (
      <>
        <span class="badged">
          <a href={pathWith('/devices', { device: device.id })}>{device.name}</a>
          <Marks of={device.marks} />
        </span>
        <small>
          {[device.info?.os, device.info?.browser.replace(/\/(\d+).*/, ' $1')].filter(Boolean).join(' · ')}
        </small>
      </>
    ),
  },
  {
    head: 'Health',
    words: true,
    value: ({ health }) => [HEALTH[health.state][1], ...health.reasons].join('; '),
    show: ({ health }) => (
      <>
        <HealthStatus health={health} />
        {health.reasons.slice(0, REASONS_SHOWN).map((reason) => (
          <small class="wrapped">{reason}</small>
        ))}
      </>
    ),
  },
  {
    head: 'Held by',
    words: true,
    value: ({ holder }) => holder?.holder,
    show: ({ holder }) => <Holder holder={holder} />,
  },
  readingColumn('Charge', '%', 'chargePct'),
  readingColumn('Temperature', ' °C', 'temperatureC'),
  {
    head: 'Last run',
    value: ({ lastSeenAt }) => lastSeenAt,
    show: ({ lastSeenAt }) => (lastSeenAt ? <Ago iso={lastSeenAt} /> : ABSENT),
  },
  { head: 'System', csvOnly: true, value: ({ info }) => info?.os },
  { head: 'Browser', csvOnly: true, value: ({ info }) => info?.browser },
  { head: 'ID', csvOnly: true, value: ({ id }) => id },
  { head: 'Caveats', csvOnly: true, value: ({ marks }) => marksInWords(marks) },
];

export function DeviceList(): JSX.Element {
  const fetched = useApi<ListedDevice[]>('/api/devices', () => true);
  useTitle('Devices');
  return (
    <>
      <h1>Devices</h1>
      <LinkCard />
      <Loaded from={fetched}>
        {(devices) =>
          devices.length === 0 ? (
            <Empty title="No device has run anything yet">
              <p>A device appears here with its first run. This lists those that are attached:</p>
              <Command>npx terralab devices</Command>
            </Empty>
          ) : (
            <>
              <Caveats of={devices.map(({ marks }) => marks)} />
              <section class="card">
                <Table
                  id="devices"
                  label="Devices"
                  rows={devices}
                  columns={COLUMNS}
                  stacks
                  footnote="Charge is the newest reading. Temperature is as the latest run ended."
                />
              </section>
            </>
          )
        }
      </Loaded>
    </>
  );
}
