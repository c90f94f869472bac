import { parseMeminfo } from './parsers/meminfo.ts';
import { CHROME_PACKAGE, programName } from './parsers/ps.ts';
import type { Source } from './probe.ts';

/** The dump makes each process collect its Java garbage, so it must stay out of timed frames. */
export const memoryOf = (name: string): Source[] => [
  {
    name: 'meminfo',
    kind: 'meminfo',
    // `--package` adds the GPU process and the renderers to the browser process.
    script: `dumpsys meminfo --package ${name}`,
    keys: ['pssKb', 'graphicsKb'],
    interpret(output) {
      if (output.includes('No process found')) return `${programName(name)} is not running`;
      const { totalPssKb, graphicsKb } = parseMeminfo(output);
      return { pssKb: totalPssKb, graphicsKb };
    },
  },
];

export const memory = memoryOf(CHROME_PACKAGE);
