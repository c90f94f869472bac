import type { MaterialManifest } from '../../runtime/surface/format.ts';
import { PALETTE } from '../../runtime/surface/palette.ts';
import { codeKey } from '../keys/code-key.ts';
import { shortHash } from '../keys/hash.ts';
import { jobFile } from '../keys/job-file.ts';
import { ASTCENC_VERSION } from './compress/astcenc.ts';
import { ENCODABLE_FORMATS } from './compress/index.ts';
import { VARIATIONS } from './variations.ts';

const CODE = codeKey(
  jobFile('material'),
  jobFile('compressed'),
  jobFile('variation'),
  'bake/bakery/material-chains.js',
);

export const MATERIAL_MANIFEST: MaterialManifest = {
  id: `builtin-${shortHash(CODE, ASTCENC_VERSION ?? '')}`,
  materials: [...PALETTE.map((entry, id) => ({ ...entry, id })), ...VARIATIONS],
  formats: ENCODABLE_FORMATS,
};
