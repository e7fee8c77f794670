// A DrawItem in any mode, so that all of them are one batch.
// first: the sprite's corner, the address of its first row of pixels, and its width.
// second: the address of its first row of bytes; the colour; the factor; the mode, amount, phase and layers, a byte each.
// Own[0]: the warp texture's size and its address in the stream.
#define VECTORS 2
#include "Common.hlsli"
#include "PixelRules.hlsli"

static const uint additive = 1, hallucination = 2, warp = 3, shimmer = 4, fill = 5; // DrawMode
static const uint has_pixels = 1, has_bytes = 2;
static const int ripple[16] = {0, 2, 3, 4, 4, 4, 3, 2, 0, -2, -3, -4, -4, -4, -3, -2};

uint4 texel_of(Fragment fragment, uint2 at, uint layers) {
    uint index = at.y * fragment.first.w + at.x;
    uint mask = 0;
    if ((layers & has_bytes) != 0) {
        uint address = fragment.second.x + index;
        mask = byte_in(Atlas[address / 4], address);
    }
    if ((layers & has_pixels) == 0) { return uint4(0, 0, 0, 2 * mask); }
    return tint(unpack(Atlas[fragment.first.z + index]), mask, unpack(fragment.second.y));
}

uint4 warp_at(uint2 at, uint phase) {
    uint2 size = Own[0].xy;
    uint2 texel = uint2(at.x, at.y + phase * size.y / 256) % size;
    return unpack(Stream[uint(Own[0].z) + texel.y * size.x + texel.x]);
}

uint4 shimmer_at(int2 pixel, uint2 at, uint amount, uint phase) {
    uint along = (at.y * 6 + at.x * 2) / max(amount, 1) + phase;
    pixel.x = clamp(pixel.x + ripple[along % 16] * int(amount) / 4, 0, target_size().x - 1);
    uint4 beside = uint4(Backdrop.Load(int3(pixel + Target.xy, 0)) * 255 + 0.5);
    return add_saturated(beside, uint(ripple[(along + 4) % 16] + 4) * uint4(1, 2, 3, 0));
}

Fragment VS(Vertex vertex) { return corner_of(vertex); }

float4 PS(Fragment fragment) : SV_Target {
    uint mode = byte_in(fragment.second.w, 0);
    uint amount = byte_in(fragment.second.w, 1);
    uint phase = byte_in(fragment.second.w, 2);
    if (mode == fill) { return color_of(unpack(fragment.second.y)); }

    uint2 at = uint2(pixel_of(fragment)) - fragment.first.xy;
    uint4 p = texel_of(fragment, at, byte_in(fragment.second.w, 3));
    if (mode == hallucination) { p = hallucinate(p); }
    if (mode == warp) { p = fill_shape(p, warp_at(at, phase), amount); }
    if (mode == shimmer) { p = fill_shape(p, shimmer_at(pixel_of(fragment), at, amount, phase), 255); }
    p = multiply(p, unpack(fragment.second.z));
    return color_of(uint4(p.rgb, mode == additive ? 0 : p.a));
}
