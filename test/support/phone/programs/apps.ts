/** What Android's tools say of a native app. The forms are those of AOSP's sources and of real phones' output. */
import sharp from 'sharp';
import { behaviourOf } from '../apk.ts';
import { App, epochS, monotonicMs } from '../app.ts';
import type { Phone } from '../phone.ts';
import { asLines, type Programs } from '../shell/program.ts';

const valueAfter = (args: string[], flag: string) =>
  args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined;
const sdkOf = (phone: Phone) => Number(phone.properties['ro.build.version.sdk']);

export const runningApp = ({ apps }: Phone) => apps.findLast(({ exit }) => !exit);

export function startApp(args: string[], phone: Phone, refreshHz: number) {
  const name = valueAfter(args, '-n')?.split('/')[0] ?? valueAfter(args, '-p') ?? '';
  if (!phone.packages.has(name)) return 'Error: Activity not started, unable to resolve Intent\n';
  const behaviour = {
    ...behaviourOf(phone.packages.get(name)),
    ...JSON.parse(valueAfter(args, 'behaviour') ?? '{}'),
  };
  phone.launches.push(args);
  phone.apps.push(new App(name, 7000 + phone.apps.length, behaviour, refreshHz));
  if (behaviour.writes)
    phone.files.set(
      behaviour.writes.path.replace('*', String(phone.apps.length)),
      Buffer.from(behaviour.writes.text),
    );
  return asLines([
    'Status: ok',
    'LaunchState: COLD',
    `Activity: ${name}/.Main`,
    'TotalTime: 412',
    'WaitTime: 415',
    'Complete',
  ]);
}

/** The last one has the frames. */
export function appLayers(phone: Phone) {
  const app = runningApp(phone);
  if (!app) return [];
  const [window, sdk] = [`${app.name}/${app.name}.Main`, sdkOf(phone)];
  const number =
    Number(app.frames().length >= (app.behaviour.remadeAtFrame ?? Infinity)) + (sdk < 33 ? 0 : app.pid);
  if (phone.vendor.layerStyle === 'window')
    return [`ActivityRecord{a67 u0 ${window} t9}#3`, `${window}#${number}`];
  if (sdk < 31)
    return [`${window}#0`, `Background for -SurfaceView - ${window}#0`, `SurfaceView - ${window}#${number}`];
  const view =
    { samsung: `SurfaceView[${window}]@0`, hashed: `ad16944 SurfaceView[${window}]` }[
      phone.vendor.layerStyle as string
    ] ?? `SurfaceView[${window}]`;
  return [`${window}$_301#4`, `Background for ${view}#5`, `${view}#6`, `${view}(BLAST)#${number}`];
}

/** The old ring is padded with zeros, and its newest frame is pending. */
export function appLatency(phone: Phone, layer: string) {
  const [app, kept] = [runningApp(phone), phone.vendor.latencyFrames ?? 127];
  const isDrawn = app && layer === appLayers(phone).at(-1) && kept > 0;
  const { remadeAtFrame = Infinity } = app?.behaviour ?? {};
  const shown = isDrawn ? app.frames().slice(app.frames().length >= remadeAtFrame ? remadeAtFrame : 0) : [];
  const rows = shown
    .slice(-kept)
    .map((ms) => Math.round(ms * 1e6))
    .map((ns) => `${ns - 9000}\t${ns}\t${ns - 5000}`);
  if (kept !== 127) return rows;
  return [...Array(127).fill('0\t0\t0'), ...rows, ...(isDrawn ? ['1\t9223372036854775807\t1'] : [])].slice(
    -127,
  );
}

function logOf(app: App, buffer: string | undefined): [atMs: number, line: string][] {
  const { logs = [], anrAtFrame = Infinity } = app.behaviour;
  const [frames, { name, pid, exit }] = [app.frames(), app];
  const lastMs = frames.at(-1) ?? app.startMs;
  if (buffer === 'events')
    return frames.length >= anrAtFrame
      ? [[lastMs, `  900   950 I am_anr  : [0,${pid},${name},952745542,Input dispatching timed out]`]]
      : [];
  if (buffer === 'crash')
    return exit?.reason === 5
      ? [
          [
            lastMs,
            `${pid} ${pid} F libc    : Fatal signal 11 (SIGSEGV), code 1 in tid ${pid}, pid ${pid} (${name})`,
          ],
        ]
      : [];
  return logs.flatMap(([frame, text]) =>
    frame < frames.length ? [[frames[frame], `${pid} ${pid} I Game    : ${text}`]] : [],
  );
}

export const appPrograms: Programs = {
  /** What the shell's `$EPOCHREALTIME` stands for. */
  'mksh-clock': () => `${epochS().toFixed(6)}\n`,

  pidof: ([name], { phone }) => (runningApp(phone)?.name === name ? `${runningApp(phone)?.pid}\n` : 1),

  logcat: (args, { phone }) => {
    const pid = args.find((arg) => arg.startsWith('--pid='))?.slice(6);
    const apps = phone.apps.filter((app) => pid === undefined || Number(pid) === app.pid);
    const rows = apps
      .flatMap((app) => logOf(app, valueAfter(args, '-b')))
      .filter(([ms]) => epochS(ms) >= Number(valueAfter(args, '-T')));
    return asLines([
      '--------- beginning of main',
      ...rows.map(([ms, line]) => `         ${epochS(ms).toFixed(3)} ${line}`),
    ]);
  },

  'dumpsys activity exit-info': (_, { phone }) =>
    sdkOf(phone) < 30
      ? 'Bad activity command, or no activities match: exit-info\n'
      : asLines(
          phone.apps
            .filter(({ exit }) => exit)
            .reverse()
            .flatMap(({ pid, name, exit }, index) => [
              `        ApplicationExitInfo #${index}:`,
              `          timestamp=2026-01-01 00:00:00.000 pid=${pid} realUid=10192 packageUid=10192 definingUid=10192 user=0`,
              `          process=${name} reason=${exit?.reason} (REASON) subreason=0 (UNKNOWN) status=${exit?.status ?? 0}`,
              '          importance=100 pss=0.00 rss=0.00 description=null state=empty trace=null',
            ]),
        ),

  'dumpsys SurfaceFlinger --timestats': (args, { phone }) => {
    if (args.includes('-enable')) phone.timeStatsFromMs = monotonicMs();
    if (args.includes('-disable')) phone.timeStatsFromMs = undefined;
    const frames = runningApp(phone)
      ?.frames()
      .filter((ms) => ms > (phone.timeStatsFromMs ?? Infinity));
    if (!args.includes('-dump') || !frames) return 0;
    return asLines([
      'totalFrames = 1',
      `layerName = ${appLayers(phone).at(-1)}`,
      'packageName = ',
      `totalFrames = ${frames.length}`,
      'averageFPS = inf',
    ]);
  },

  'screencap -p': async ([path], { phone }) => {
    const background = runningApp(phone) ? '#486' : '#000';
    phone.files.set(
      path,
      await sharp({ create: { width: 192, height: 96, channels: 3, background } })
        .png()
        .toBuffer(),
    );
    return 0;
  },

  'stat -c': ([, ...paths], { phone: { files } }) =>
    asLines(
      paths.filter((path) => files.has(path)).map((path) => `1700000000 ${files.get(path)?.length} ${path}`),
    ),
};
