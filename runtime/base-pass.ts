import type { Shading } from './cache/shading.ts';
import { type Geometry, INSTANCE_ATTRIBUTES, OWN_MESH, SHADING_WORD } from './geometry/geometry.ts';
import type { Buffer, Mesh, Pass, Pipeline, Program, Target, Texture } from './gpu/backend.ts';
import { InstanceBatches, MAX_KEYS } from './gpu/batches.ts';
import type { Props } from './props.ts';
import type { Stage } from './stage.ts';

export const BASE_PASS = 'base';

const VIEW_FLOATS = 36;
/** The batch keys below this are a class and a shared mesh. Each patch with its own mesh takes one from here up. */
const FIRST_OWN_KEY = 4096;

/** A target, with the pipelines that draw into it. */
export interface Output {
  pass: Pass;
  /** By shader class. */
  terrain: Pipeline[];
  props: (() => void)[];
  sky: Pipeline;
}

export interface OutputSpec {
  target: Target;
  /** The previous frame's target. This frame depends on it, so that a tiled GPU cannot skip it. */
  previous: Texture;
  /** Draws fetch counts in place of colours. */
  instrumented?: boolean;
}

/** Draws the selected patches, batched by shader class and mesh, with any props, and then the sky behind them. */
export class BasePass {
  /** Of the last frame. */
  terrainDrawCalls = 0;
  private readonly stage: Stage;
  private readonly geometry: Geometry;
  private readonly shading: Shading;
  private readonly props: Props[];
  private readonly batches: InstanceBatches;
  private readonly meshes: Mesh[];
  /** What the last frame drew, by batch key. */
  private readonly meshOf = new Array<Mesh>(MAX_KEYS);
  private readonly classOf = new Uint16Array(MAX_KEYS);
  private readonly skyMesh: Mesh;
  private readonly viewBuffer: Buffer;
  private readonly viewFloats = new Float32Array(VIEW_FLOATS);
  private readonly viewBytes = new Uint8Array(this.viewFloats.buffer);

  constructor(stage: Stage, geometry: Geometry, shading: Shading, props: Props[]) {
    const { gpu } = stage;
    this.stage = stage;
    this.geometry = geometry;
    this.shading = shading;
    this.props = props;
    this.batches = new InstanceBatches(gpu, INSTANCE_ATTRIBUTES.length, geometry.maxPatches);
    this.meshes = geometry.meshes.map((mesh) => ({ ...mesh, instances: this.batches.buffer }));
    this.skyMesh = gpu.createMesh([0, 1, 2]);
    this.viewBuffer = gpu.createBuffer('uniform', this.viewBytes.length);
  }

  /** Of the last frame. */
  get shaderClasses(): number {
    return new Set(this.batches.keys.map((key) => this.classOf[key])).size;
  }

  compileSky(instrumented = false): Promise<Program> {
    return this.stage.gpu.createProgram(
      { root: 'surface/sky', conditions: this.conditionsFor(instrumented) },
      { attributes: [], colourFormats: ['rgba8unorm'], depth: 'test' },
    );
  }

  async createOutput(
    { target, previous, instrumented = false }: OutputSpec,
    classes: Iterable<number>,
  ): Promise<Output> {
    const { geometry } = this;
    const { gpu, materials } = this.stage;
    const resources = {
      ...materials.resources,
      ...geometry.resources,
      ...this.shading.resources,
      view: this.viewBuffer,
      previousFrame: previous,
    };
    const shared = this.conditionsFor(instrumented);
    const { vertexWords } = geometry;
    const terrain: Pipeline[] = [];
    await Promise.all(
      [...classes].map(async (shaderClass) => {
        const { slots, blend, conditions } = this.shading.shaderOf(shaderClass);
        const program = await gpu.createProgram(
          {
            root: 'terrain',
            slots: { ...slots, geometry: geometry.shader },
            blend,
            conditions: {
              ...conditions,
              ...shared,
              ...geometry.conditions,
              VERTEX_DATA: vertexWords !== undefined,
            },
          },
          { attributes: INSTANCE_ATTRIBUTES, vertexWords, colourFormats: ['rgba8unorm'], depth: 'write' },
        );
        terrain[shaderClass] = gpu.bind(program, resources);
      }),
    );
    const sky = await this.compileSky(instrumented);
    const pass: Pass = {
      name: BASE_PASS,
      target,
      colour: { load: 'clear', store: 'store' },
      depth: { load: 'clear', store: 'discard' },
    };
    const props = await Promise.all(this.props.map((each) => each.createDraw(resources, shared)));
    await materials.filled;
    return { pass, terrain, props, sky: gpu.bind(sky, resources) };
  }

  /** Uploads the view and the selected patches. */
  prepare(): void {
    const { batches, geometry, meshes, shading } = this;
    const { view } = this.stage;
    this.uploadView();
    geometry.beginFrame(view);
    batches.clear();
    for (let index = 0, ownKey = FIRST_OWN_KEY; index < geometry.patchCount; index++) {
      const patch = geometry.patches[index];
      const shaderClass = shading.classOf(patch) as number;
      const isOwn = patch.mesh === OWN_MESH;
      const key = isOwn ? ownKey++ : shaderClass * meshes.length + patch.mesh;
      const mesh = isOwn ? (geometry.ownMesh?.(patch) as Mesh) : meshes[patch.mesh];
      mesh.instances = batches.buffer;
      this.meshOf[key] = mesh;
      this.classOf[key] = shaderClass;
      const offset = batches.add(key);
      geometry.writeInstance(view, patch, batches.floats, batches.words, offset);
      shading.writeInstance(patch, batches.words, offset + SHADING_WORD);
    }
    batches.upload();
    this.terrainDrawCalls = batches.keys.length;
    for (const props of this.props) props.prepare(view);
  }

  draw({ pass, terrain, props, sky }: Output): void {
    const { batches, meshOf, classOf } = this;
    const { gpu } = this.stage;
    gpu.beginPass(pass);
    // Props occlude terrain and never the reverse, so drawing them first saves shading it.
    for (const drawProps of props) drawProps();
    for (const key of batches.keys) {
      gpu.draw(terrain[classOf[key]], meshOf[key], batches.firstOf(key), batches.countOf(key));
    }
    gpu.draw(sky, this.skyMesh, 0, 1);
    gpu.endPass(pass);
  }

  /** Draws one patch with every shader. Some drivers finish compiling only then, which must not fall in a timed frame. */
  prime({ pass, terrain }: Output): void {
    const { gpu } = this.stage;
    gpu.beginPass(pass);
    const mesh = this.meshes[0] ?? this.meshOf[this.batches.keys[0]];
    if (mesh) terrain.forEach((pipeline) => gpu.draw(pipeline, mesh, 0, 1));
    gpu.endPass(pass);
    gpu.submit();
  }

  private conditionsFor(instrumented: boolean): Record<string, boolean> {
    const { tier, lighting, materials } = this.stage;
    return {
      NORMAL_MAPS: tier.normalMaps,
      COUNT_FETCHES: instrumented,
      ...lighting,
      ADAPTIVE_ARRAYS: materials.adaptive !== undefined,
    };
  }

  /** The layout is `View` in view.wesl. */
  private uploadView(): void {
    const { view, gpu, tier } = this.stage;
    const floats = this.viewFloats;
    view.writeProjection(floats);
    for (let axis = 0; axis < 3; axis++) {
      floats[16 + axis] = axis === 1 ? view.eyeM[axis] : view.eyeM[axis] % 1;
      floats[20 + axis] = view.forward[axis];
      floats[24 + axis] = view.right[axis] * view.tanX;
      floats[28 + axis] = view.up[axis] * view.tanY;
    }
    floats[32] = view.eyeM[0];
    floats[33] = view.eyeM[2];
    floats[34] = 1 / tier.anisotropy ** 2;
    gpu.writeBuffer(this.viewBuffer, this.viewBytes);
  }
}
