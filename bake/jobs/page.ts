import { bakePage } from '../distance/page.ts';
import type { JobOf } from './job.ts';

export default function work({ order }: JobOf<'page'>): Uint8Array {
  return bakePage(order);
}
