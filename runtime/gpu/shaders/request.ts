import type { TextureFormat } from '../formats.ts';

/** One variant of a shader. Modules are named by their path under `runtime/`, without `.wesl`. */
export interface ShaderRequest {
  /** The module that holds the entry points `vertex` and `fragment`. */
  root: string;
  /** Which module `package::slot::<name>` stands for. */
  slots?: Record<string, string>;
  /** What `package::slot::blend` stands for. */
  blend?: BlendShader;
  conditions?: Record<string, boolean>;
}

export interface BlendShader {
  /** A module of the runtime, or with `text` the path of a user's file. */
  module: string;
  text?: string;
  maps: { name: string; format: TextureFormat }[];
  constants?: Record<string, number>;
}

/** What `import constants::…` gives a shader, as WGSL literals by name. */
export type ShaderConstants = Record<string, string>;

export interface Binding {
  name: string;
  kind: 'uniform' | 'texture' | 'sampler';
}

export interface Shader {
  /** In the order of their binding numbers, all in group 0. */
  bindings: Binding[];
  wgsl: string;
  glsl?: { vertex: string; fragment: string };
  /** For each line that came from a user's file, the file and its line there. */
  origins?: Record<number, string>;
}

export interface CompileMessage {
  id: number;
  request: ShaderRequest;
  constants: ShaderConstants;
  language: 'wgsl' | 'glsl';
}

export type CompileReply = { id: number; shader: Shader } | { id: number; error: string };

/** A compiler's message about a line of `Shader.wgsl`. */
export function shaderError({ origins }: Shader, line: number, message: string): string {
  return origins?.[line] ? `${origins[line]}: ${message}` : message;
}
