import type { JSX } from 'preact';
import type { LinkView } from '../../api/link.ts';
import { useApi } from '../api.ts';
import { Card } from '../parts/card.tsx';
import { Copyable } from '../parts/copyable.tsx';

/** Nothing, unless the server offers a link. */
export function LinkCard(): JSX.Element | null {
  const link = useApi<LinkView>('/api/link', (view) => view.link !== null).value?.link;
  if (!link) return null;
  const { url, modules, waiting, isInUse } = link;
  const dark = modules.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  return (
    <Card
      title="Add a phone"
      note="Scan the code and leave the page open. Any run with --device link then measures the phone."
    >
      <div class="card-body link">
        <svg
          viewBox={`0 0 ${modules.length} ${modules.length}`}
          role="img"
          aria-label="The link's QR code"
          shape-rendering="crispEdges"
        >
          <rect width="100%" height="100%" fill="#fff" />
          <path d={dark.join('')} fill="#000" />
        </svg>
        <div>
          <p>
            <Copyable text={url} />
          </p>
          <p>
            {isInUse
              ? 'A run has the link now.'
              : waiting.length > 0
                ? `Waiting: ${waiting.join(', ')}.`
                : 'No phone has it open.'}
          </p>
        </div>
      </div>
    </Card>
  );
}
