/** A mistake in a blend's files. Its message starts with the file, and the line if that is known. */
export class BlendError extends Error {}

/** The status with which the baker reports a mistake in a blend. */
export const BLEND_FAULT_STATUS = 422;
