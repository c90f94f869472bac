import type { Backend, Program, ProgramSpec } from '../gpu/backend.ts';
import { BLOCK_FORMATS, type BlockFormat } from '../gpu/formats.ts';
import { Gpu } from '../gpu/gpu.ts';
import type { ShaderRequest } from '../gpu/shaders/request.ts';

function dryBackend(blockFormat: BlockFormat, own: Partial<Backend>): Backend {
  const answers: Partial<Backend> = {
    adapter: { name: 'none', software: true, blockFormat, timer: false },
    blockFormats: BLOCK_FORMATS,
    lacksHalf: undefined,
    rowAlignment: 1,
    createTexture: (spec) => ({ spec }),
    createBuffer: (kind, bytes) => ({ kind, bytes }),
    createTarget: (colours) => ({ width: colours[0].spec.width, height: colours[0].spec.height, colours }),
    bind: (program) => ({ program }),
    ...own,
  };
  const nothing = (): void => {};
  return new Proxy(answers, {
    get: (_, name: keyof Backend) => (name in answers ? answers[name] : nothing),
  }) as Backend;
}

/** A GPU that has every feature, draws nothing, and notes the shaders that it is asked for. */
export class DryGpu extends Gpu {
  readonly requests: ShaderRequest[] = [];

  /** `own` replaces parts of the back end. */
  constructor(preferred: BlockFormat, own: Partial<Backend> = {}) {
    super(dryBackend(preferred, own));
  }

  override async createProgram(own: ShaderRequest, spec: Omit<ProgramSpec, 'shader'>): Promise<Program> {
    this.requests.push(this.withSharedConditions(own));
    return { spec: { ...spec, shader: { bindings: [], wgsl: '' } } };
  }
}
