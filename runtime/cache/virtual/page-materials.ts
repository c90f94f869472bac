import type { AdaptiveArrays } from '../../surface/arrays/adaptive.ts';
import { pageFootprintM } from '../../surface/arrays/footprint.ts';
import { materialsOf } from '../control.ts';
import type { ShadingContext } from '../shading.ts';
import type { PageSource } from './page-source.ts';

/** Tells adaptive arrays what pages need. `plan` and `use` say whether any of it may be in a smaller array. */
export class PageMaterials {
  private readonly context: ShadingContext;
  private readonly arrays: AdaptiveArrays;

  constructor(context: ShadingContext, arrays: AdaptiveArrays) {
    this.context = context;
    this.arrays = arrays;
  }

  get mayWait(): boolean {
    return this.arrays.spreadsUploads;
  }

  /** A page drawn from smaller mips than it needs would stay blurred for as long as it is cached. */
  haveArrived(page: PageSource): boolean {
    const { world, config } = this.context;
    return (
      !world.streaming || this.arrays.haveArrived(this.idsOf(page), pageFootprintM(config, page.logTexel))
    );
  }

  plan(page: PageSource): boolean {
    return this.arrays.plan(this.idsOf(page), pageFootprintM(this.context.config, page.logTexel));
  }

  admits(page: PageSource): boolean {
    return this.arrays.admits(this.idsOf(page), pageFootprintM(this.context.config, page.logTexel));
  }

  use(page: PageSource): boolean {
    return this.arrays.use(this.idsOf(page), pageFootprintM(this.context.config, page.logTexel));
  }

  private idsOf({ control, cellX, cellZ, cells }: PageSource): Uint8Array {
    return materialsOf(control, cellX, cellZ, cells);
  }
}
