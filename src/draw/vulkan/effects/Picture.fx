// Rows of the stream, stretched over the target. Own[0]: the picture's size and the address of its first row.
#include "Common.hlsli"

Fragment VS(Vertex vertex) { return corner_of(vertex); }

float4 PS(Fragment fragment) : SV_Target {
    uint2 texel = uint2(2 * pixel_of(fragment) + 1) * uint2(Own[0].xy) / uint2(2 * target_size());
    return float4(color_of(unpack(Stream[uint(Own[0].z) + texel.y * uint(Own[0].x) + texel.x])).rgb, 1);
}
