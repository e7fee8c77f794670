// A tile of the atlas. first: its corner, its address and its side.
#define VECTORS 1
#include "Common.hlsli"

Fragment VS(Vertex vertex) { return corner_of(vertex); }

float4 PS(Fragment fragment) : SV_Target {
    uint2 at = uint2(pixel_of(fragment)) - fragment.first.xy;
    return color_of(unpack(Atlas[fragment.first.z + at.y * fragment.first.w + at.x]));
}
