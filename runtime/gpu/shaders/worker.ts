import { toGlsl } from './glsl.ts';
import { BLEND_SLOT, linkShader } from './link.ts';
import {
  type CompileMessage,
  type CompileReply,
  type Shader,
  shaderError,
  type ShaderRequest,
} from './request.ts';

/** WESL names a module's line, and naga one of the linked text. */
function explain(error: unknown, { root, blend }: ShaderRequest, linked?: Shader): string {
  const { formatted, weslLocation, message } = error as Error & {
    formatted?: string;
    weslLocation?: { file: string; line: number };
  };
  const [, line, syntaxError] = /slot\/blend\.wesl:(\d+):\d+ error: (.*)/.exec(message) ?? [];
  if (blend?.text !== undefined && line) return `${blend.module}:${line}: ${syntaxError}`;
  if (blend?.text !== undefined && weslLocation?.file.endsWith(BLEND_SLOT.slice(2)))
    return `${blend.module}:${weslLocation.line}: ${message.split('\n', 1)[0].replace(/^\S+:\d+:\d+ (error: )?/, '')}`;
  const lines = [...(formatted ?? '').matchAll(/^\s*(\d+) │/gm)].map(([, number]) => Number(number));
  const ownLine = lines.findLast((number) => linked?.origins?.[number]);
  return linked && ownLine
    ? shaderError(linked, ownLine, (formatted as string).split('\n', 1)[0].replace(/^error: /, ''))
    : `${root}: ${formatted ?? String(error)}`;
}

async function compile({ id, request, constants, language }: CompileMessage): Promise<CompileReply> {
  let shader: Shader | undefined;
  try {
    shader = await linkShader(request, constants);
    return { id, shader: language === 'glsl' ? { ...shader, glsl: await toGlsl(shader) } : shader };
  } catch (error) {
    return { id, error: explain(error, request, shader) };
  }
}

self.onmessage = async ({ data }: MessageEvent<CompileMessage>): Promise<void> => {
  self.postMessage(await compile(data));
};
