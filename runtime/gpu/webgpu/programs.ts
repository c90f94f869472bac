import {
  ATTRIBUTE_BYTES,
  type Pipeline,
  type Program,
  type ProgramSpec,
  type Resources,
} from '../backend.ts';
import { shaderError } from '../shaders/request.ts';
import type { WebGpuBuffer, WebGpuTexture } from './resources.ts';

export interface WebGpuProgram extends Program {
  pipeline: GPURenderPipeline;
}

export interface WebGpuPipeline extends Pipeline {
  program: WebGpuProgram;
  bindGroup: GPUBindGroup;
}

const ALPHA_BLEND: GPUBlendState = {
  color: { srcFactor: 'src-alpha', dstFactor: 'one-minus-src-alpha' },
  alpha: { srcFactor: 'zero', dstFactor: 'one' },
};

const ADD: GPUBlendComponent = { srcFactor: 'one', dstFactor: 'one' };

export async function createProgram(device: GPUDevice, spec: ProgramSpec): Promise<WebGpuProgram> {
  const module = device.createShaderModule({ code: spec.shader.wgsl });
  const error = (await module.getCompilationInfo()).messages.find(({ type }) => type === 'error');
  if (error)
    throw new Error(`A shader did not compile. ${shaderError(spec.shader, error.lineNum, error.message)}`);

  const instances: GPUVertexBufferLayout = {
    stepMode: 'instance',
    arrayStride: spec.attributes.length * ATTRIBUTE_BYTES,
    attributes: spec.attributes.map((type, index) => ({
      shaderLocation: index,
      offset: index * ATTRIBUTE_BYTES,
      format: type === 'float' ? 'float32x4' : 'uint32x4',
    })),
  };
  const buffers = spec.attributes.length > 0 ? [instances] : [];
  if (spec.vertexWords) {
    const format = spec.vertexWords === 1 ? 'uint32' : (`uint32x${spec.vertexWords}` as const);
    buffers.push({
      arrayStride: spec.vertexWords * Uint32Array.BYTES_PER_ELEMENT,
      attributes: [{ shaderLocation: spec.attributes.length, offset: 0, format }],
    });
  }
  const pipeline = await device.createRenderPipelineAsync({
    layout: 'auto',
    vertex: { module, entryPoint: 'vertex', buffers },
    fragment: {
      module,
      entryPoint: 'fragment',
      targets: spec.colourFormats.map((format) => ({
        format,
        blend: spec.alphaBlend ? ALPHA_BLEND : spec.additive ? { color: ADD, alpha: ADD } : undefined,
      })),
    },
    primitive: { topology: 'triangle-list', frontFace: 'ccw', cullMode: 'back' },
    depthStencil:
      spec.depth === 'none'
        ? undefined
        : {
            format: spec.depthFormat ?? 'depth24plus',
            depthCompare: spec.depth === 'ignore' ? 'always' : 'less-equal',
            depthWriteEnabled: spec.depth === 'write',
          },
  });
  return { spec, pipeline };
}

export function bind(device: GPUDevice, program: WebGpuProgram, resources: Resources): WebGpuPipeline {
  const entries = program.spec.shader.bindings.map(({ name, kind }, binding): GPUBindGroupEntry => {
    if (kind === 'uniform')
      return { binding, resource: { buffer: (resources[name] as WebGpuBuffer).buffer } };
    const { view, sampler } = resources[
      kind === 'sampler' ? name.replace(/Sampler$/, '') : name
    ] as WebGpuTexture;
    return { binding, resource: kind === 'sampler' ? (sampler as GPUSampler) : view };
  });
  return {
    program,
    bindGroup: device.createBindGroup({ layout: program.pipeline.getBindGroupLayout(0), entries }),
  };
}
