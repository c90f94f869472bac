// Encodes one mip of one page. The target stands for a buffer: its texels, in rows, are 16 bytes each of the blocks.
import constants::{BLOCK_TARGET_TEXELS, ROUGHNESS_ZERO};
import package::cache::virtual::compress::texels::{Values, scratchColours};
import package::slot::encoder::{encodeAlphas, encodeColours, encodeGreens};

@if(BUMPS) @group(0) @binding(0) var scratchBumps: texture_2d<f32>;

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat, either) image: vec4u,
}

// `band`: the top and the height of the rows that it fills, in clip space. `image`: the first of those rows, the
// image's x in the scratch target, its blocks a side, and the blocks from one of its rows to the next.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) band: vec4f, @location(1) image: vec4u) -> Varyings {
  return Varyings(vec4f(2.0 * f32(index & 1u) - 1.0, band.x - band.y * f32(index >> 1u), 0.0, 1.0), image);
}

// The block's first texel in the scratch target, or an x of -1 for the padding after a row or an image.
fn cornerOf(block: u32, image: vec4u) -> vec2i {
  let place = vec2u(block % image.w, block / image.w);
  return vec2i(select(-1, i32(image.y + 4u * place.x), max(place.x, place.y) < image.z), i32(4u * place.y));
}

@if(!BUMPS)
fn colourBlock(corner: vec2i) -> vec2u {
  if corner.x < 0 {
    return vec2u(0u);
  }
  return encodeColours(corner);
}

// pool.wesl gives the channels. Roughness is one value for the block, from its diagonal.
@if(BUMPS)
fn bumpBlock(corner: vec2i) -> vec4u {
  if corner.x < 0 {
    return vec4u(0u);
  }
  var xs: Values;
  var zs: Values;
  for (var texel = 0; texel < 16; texel++) {
    let bump = 255.0 * textureLoad(scratchBumps, corner + vec2i(texel & 3, texel >> 2u), 0).xy;
    xs[texel] = bump.x;
    zs[texel] = bump.y;
  }
  let roughness = 0.5 * (textureLoad(scratchColours, corner + 1, 0).a + textureLoad(scratchColours, corner + 2, 0).a);
  return vec4u(encodeAlphas(xs), encodeGreens(zs, ROUGHNESS_ZERO + 127.5 * (roughness - 0.5), ROUGHNESS_ZERO));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4u {
  let texel = (u32(in.clip.y) - in.image.x) * BLOCK_TARGET_TEXELS + u32(in.clip.x);
  @if(BUMPS) return bumpBlock(cornerOf(texel, in.image));
  @if(!BUMPS) return vec4u(colourBlock(cornerOf(2u * texel, in.image)), colourBlock(cornerOf(2u * texel + 1u, in.image)));
}
