/** SSIM (Wang et al., 2004) of the luma, in a square window of equal weights. */
const WINDOW_PX = 11;
const AREA = WINDOW_PX ** 2;
const MEAN_STABILISER = (0.01 * 255) ** 2;
const VARIANCE_STABILISER = (0.03 * 255) ** 2;

/** The mean over the windows whose centre has an alpha other than 0 in `mask`. Null if there are none. All are RGBA. */
export function maskedSsim(
  picture: ArrayLike<number>,
  reference: ArrayLike<number>,
  mask: ArrayLike<number>,
  width: number,
): number | null {
  const height = picture.length / 4 / width;
  // For each column, sums over the window's rows. They are whole numbers, so sliding them loses nothing.
  const [sumsA, sumsB, squares, products] = Array.from({ length: 4 }, () => new Int32Array(width));
  const addRow = (row: number, sign: number): void => {
    for (let x = 0, at = 4 * row * width; x < width; x++, at += 4) {
      const a = luma(picture, at);
      const b = luma(reference, at);
      sumsA[x] += sign * a;
      sumsB[x] += sign * b;
      squares[x] += sign * (a * a + b * b);
      products[x] += sign * a * b;
    }
  };
  let total = 0;
  let windows = 0;
  for (let bottom = 0; bottom < height; bottom++) {
    addRow(bottom, 1);
    const top = bottom - WINDOW_PX + 1;
    if (top < 0) continue;
    let [sumA, sumB, square, product] = [0, 0, 0, 0];
    for (let right = 0; right < width; right++) {
      sumA += sumsA[right];
      sumB += sumsB[right];
      square += squares[right];
      product += products[right];
      const left = right - WINDOW_PX + 1;
      if (left < 0) continue;
      if (mask[4 * (((top + bottom) / 2) * width + (left + right) / 2) + 3] !== 0) {
        total += similarity(sumA / AREA, sumB / AREA, square / AREA, product / AREA);
        windows++;
      }
      sumA -= sumsA[left];
      sumB -= sumsB[left];
      square -= squares[left];
      product -= products[left];
    }
    addRow(top, -1);
  }
  return windows > 0 ? total / windows : null;
}

function luma(pixels: ArrayLike<number>, at: number): number {
  return (77 * pixels[at] + 150 * pixels[at + 1] + 29 * pixels[at + 2] + 128) >> 8;
}

/** From the window's means of a, b, a² + b² and ab. */
function similarity(a: number, b: number, square: number, product: number): number {
  const squaredMeans = a * a + b * b;
  return (
    ((2 * a * b + MEAN_STABILISER) * (2 * (product - a * b) + VARIANCE_STABILISER)) /
    ((squaredMeans + MEAN_STABILISER) * (square - squaredMeans + VARIANCE_STABILISER))
  );
}
