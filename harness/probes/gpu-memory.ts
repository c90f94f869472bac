import { parseGpuMemory } from './parsers/gpumem.ts';
import { CHROME_PACKAGE, parseChromeProcesses, programName } from './parsers/ps.ts';
import { total } from './parsers/text.ts';
import { QUICK_DUMPSYS, type Source } from './probe.ts';

export const gpuMemoryOf = (name: string): Source[] => [
  {
    name: 'the GPU service',
    kind: 'gpumem',
    script: `ps -A | grep -E 'PID|${name}'; ${QUICK_DUMPSYS} gpu --gpumem`,
    keys: ['gpuMemoryKb'],
    interpret(output) {
      const { browserPid, gpuPids } = parseChromeProcesses(output, name);
      if (browserPid === null) return `${programName(name)} is not running`;
      // A shared buffer is charged to each process that maps it, so only the one that draws is counted.
      const pids = gpuPids.length > 0 ? gpuPids : [browserPid];
      const { perPidBytes } = parseGpuMemory(output);
      const bytes = total(pids.map((pid) => perPidBytes[pid] ?? null));
      return { gpuMemoryKb: bytes === null ? null : bytes / 1024 };
    },
  },
];

export const gpuMemory = gpuMemoryOf(CHROME_PACKAGE);
