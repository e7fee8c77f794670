// Darkens by the light at the corners of cells, a byte each in the stream.
// Own[0]: the first cell's corner, a cell's side, and the corners in a row. Own[1].x: the first byte's address.
#include "Common.hlsli"
#include "PixelRules.hlsli"

uint light_at(uint address) { return byte_in(Stream[address / 4], address); }
uint light_along(uint address, uint weight) { return between(light_at(address), light_at(address + 1), weight); }

Fragment VS(Vertex vertex) { return corner_of(vertex); }

float4 PS(Fragment fragment) : SV_Target {
    uint side = Own[0].z;
    uint stride = Own[0].w;
    uint2 at = pixel_of(fragment) - Own[0].xy;
    uint2 cell = at / side;
    uint2 weight = (2 * (at - cell * side) + 1) * 128 / side;
    uint above = uint(Own[1].x) + cell.y * stride + cell.x;
    uint light = between(light_along(above, weight.x), light_along(above + stride, weight.x), weight.y);
    return color_of(uint4(0, 0, 0, 255 - light));
}
