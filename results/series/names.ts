import type { Environment, EnvironmentChange, SeriesHeading, Track } from './format.ts';
import { isExact } from '../figures/followed.ts';
import { deviceLabel, deviceMarks } from '../record/device-name.ts';

export const ENVIRONMENT_PARTS = ['browser', 'driver', 'os', 'method', 'scale', 'textureFormat'] as const;

export function seriesId(trackId: string, metric: string): string {
  return `${trackId}:${metric}`;
}

export function splitSeriesId(id: string): { trackId: string; metric: string } {
  const [trackId, ...metric] = id.split(':');
  return { trackId, metric: metric.join(':') };
}

export function describeDevice(run: Pick<Track, 'device' | 'software' | 'invented'>): string {
  return deviceLabel(run.device) + deviceMarks(run);
}

export function headingOf(track: Track, metric: string): SeriesHeading {
  const name = [describeDevice(track), track.scenario.name, track.mode, track.configName, metric].join(' · ');
  return { id: seriesId(track.id, metric), name, track, metric, exact: isExact(metric) };
}

export function environmentChanges(before: Environment, after: Environment): EnvironmentChange[] {
  return ENVIRONMENT_PARTS.flatMap((what) => {
    const [from, to] = [before[what], after[what]];
    return typeof from === 'string' && typeof to === 'string' && from !== to ? [{ what, from, to }] : [];
  });
}
