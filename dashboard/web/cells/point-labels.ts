import type { Plugin } from 'chart.js';
import { colour } from '../theme.ts';

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const GAP_PX = 9;
const LINE_PX = 15;

function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** Names the first dataset's points, in order, wherever a name fits. The tooltip names the rest. */
export function pointLabels(labels: string[]): Plugin<'scatter'> {
  const [ink, paper] = [colour('ink'), colour('card')];
  const font = `500 12px ${getComputedStyle(document.body).fontFamily}`;
  return {
    id: 'pointLabels',
    afterDatasetsDraw(chart) {
      const { ctx, chartArea } = chart;
      const points = chart.getDatasetMeta(0).data;
      const taken = points.map(({ x, y }): Box => ({ left: x - 6, right: x + 6, top: y - 6, bottom: y + 6 }));
      ctx.save();
      Object.assign(ctx, {
        font,
        fillStyle: ink,
        strokeStyle: paper,
        lineWidth: 4,
        lineJoin: 'round',
        textBaseline: 'middle',
      });
      for (const [index, { x, y }] of points.slice(0, labels.length).entries()) {
        const { width } = ctx.measureText(labels[index]);
        const level = y - LINE_PX / 2;
        const corners = [
          [x + GAP_PX, level],
          [x - GAP_PX - width, level],
          [x - width / 2, y - GAP_PX - LINE_PX],
          [x - width / 2, y + GAP_PX],
          [x - width, y + GAP_PX],
          [x, y + GAP_PX],
        ];
        const box = corners
          .map(([left, top]): Box => ({ left, top, right: left + width, bottom: top + LINE_PX }))
          .find(
            (each) =>
              each.left >= chartArea.left &&
              each.right <= chart.width &&
              each.top >= 0 &&
              !taken.some((other) => overlap(each, other)),
          );
        if (!box) continue;
        taken.push(box);
        ctx.strokeText(labels[index], box.left, box.top + LINE_PX / 2);
        ctx.fillText(labels[index], box.left, box.top + LINE_PX / 2);
      }
      ctx.restore();
    },
  };
}
