export const JOB_KINDS = [
  'terrain',
  'tile',
  'control',
  'overlay',
  'page',
  'encoded-page',
  'far-bake',
  'mesh',
  'material',
  'compressed',
  'variation',
] as const;
export type JobKind = (typeof JOB_KINDS)[number];

/** A worker runs this file of dist/ and nothing else for a job, so the file's code key covers all that the job does. */
export function jobFile(kind: JobKind): string {
  return `bake/jobs/${kind}.js`;
}
