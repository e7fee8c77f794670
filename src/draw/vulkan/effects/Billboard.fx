// first: the texel at the target's corner, and the step for each pixel.
// second: the address in the stream of the image's address, size and `keep`; the overlay; the depth; the softness.
#define VECTORS 2
#include "Common.hlsli"
#include "Solid.hlsli"

Fragment VS(Vertex vertex) { return corner_of(vertex); }

float4 PS(Fragment fragment) : SV_Target {
    int2 pixel = pixel_of(fragment);
    uint4 image = stream_words(fragment.second.x);
    float4 mapping = asfloat(fragment.first);
    float2 place = clamp(mapping.xy + pixel * mapping.zw, 0, float2(image.yz) - 1.004);
    uint upper = image.x + uint(place.y) * image.y + uint(place.x);
    float4 texel = mixed_pairs(upper, upper + image.y, frac(place));
    float behind = 1 / max(SolidDepth.Load(int3(pixel + Target.xy, 0)), 1e-6) - asfloat(fragment.second.z);
    return (texel * (image.w / 256.0) + texel_in(fragment.second.y) * texel.a) * saturate(behind / asfloat(fragment.second.w));
}
