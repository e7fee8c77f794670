// Anti-aliasing, as draw/solid/shaders/edges.hpp does it.
#include "Common.hlsli"

float3 at(int2 pixel, int right, int down) {
    return Backdrop.Load(int3(Target.xy + clamp(pixel + int2(right, down), 0, target_size() - 1), 0)).rgb;
}
float light(int2 pixel, int right, int down) { return floor(dot(at(pixel, right, down), float3(0.25, 0.5, 0.25)) * 255 + 0.01); }

float sharpest(float3x3 lights) {
    float3 sides = mul(lights, float3(1, 2, 1));
    return max(abs(sides.x - sides.y), abs(sides.z - sides.y));
}

Fragment VS(Vertex vertex) { return corner_of(vertex); }

float4 PS(Fragment fragment) : SV_Target {
    int2 p = pixel_of(fragment);
    float3x3 lights = float3x3(light(p, -1, -1), light(p, 0, -1), light(p, 1, -1), light(p, -1, 0), light(p, 0, 0),
                               light(p, 1, 0), light(p, -1, 1), light(p, 0, 1), light(p, 1, 1));
    float level = sharpest(lights);
    float upright = sharpest(transpose(lights));
    if (max(level, upright) <= 56) { return 0; }
    float3 own = at(p, 0, 0);
    float3 beside = at(p, -1, 0) + at(p, 1, 0);
    float3 above = at(p, 0, -1) + at(p, 0, 1);
    if (level > 2 * upright) { return float4((2 * (beside + own) + at(p, -2, 0) + at(p, 2, 0)) / 8, 1); }
    if (upright > 2 * level) { return float4((2 * (above + own) + at(p, 0, -2) + at(p, 0, 2)) / 8, 1); }
    return float4((4 * own + beside + above) / 8, 1);
}
