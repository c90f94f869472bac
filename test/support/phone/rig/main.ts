/** The process inside the namespaces. It serves calls from `startRig` until that lets go of it. */
import { harnessControls } from './harness-controls.ts';
import { labControls } from './lab-controls.ts';
import { phoneControls } from './phone-controls.ts';
import { startTestbed } from './testbed.ts';

export interface Call {
  id: number;
  name: keyof Controls;
  args: unknown[];
}

export interface Reply {
  id: number;
  value?: unknown;
  error?: { name: string; message: string };
}

export type Controls = ReturnType<typeof phoneControls> &
  ReturnType<typeof harnessControls> &
  ReturnType<typeof labControls>;

const starting = startTestbed(process.argv[2]);
const ready = starting.then((testbed): Controls => ({
  ...phoneControls(testbed),
  ...harnessControls(testbed),
  ...labControls(testbed),
}));

async function answer({ id, name, args }: Call): Promise<Reply> {
  try {
    return { id, value: await Reflect.apply((await ready)[name], undefined, args) };
  } catch (error) {
    return { id, error: { name: (error as Error).constructor.name, message: (error as Error).message } };
  }
}

process.on('message', async (call: Call) => {
  const reply = await answer(call);
  if (process.connected) process.send?.(reply);
});
// Ctrl-C is for the command under test, which needs the phone while it tidies up.
process.on('SIGINT', () => {});
process.on('disconnect', () => starting.then((testbed) => testbed.close()).finally(() => process.exit()));
