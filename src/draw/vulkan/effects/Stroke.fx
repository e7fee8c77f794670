// A smooth line or circle. first, as floats: the line's direction, and where it starts and ends along that; or the
// circle's centre. second: as floats, the line's distance from the target's corner, the radius, and the reach of any
// ink from the path; then the colour.
#define VECTORS 2
#define READS_NO_BUFFER
#include "Common.hlsli"
#include "PixelRules.hlsli"

float2 across(float2 way) { return float2(-way.y, way.x); }

// A line's quad lies along it, since its box may be the whole picture.
Fragment VS(Vertex vertex) {
    Quad quad = Quads[vertex.quad];
    float4 path = asfloat(quad.first);
    float3 shape = asfloat(quad.second.xyz);
    if (shape.y > 0) { return corner_of(vertex); }
    float margin = shape.z + 1;
    float along = (vertex.corner & 1) != 0 ? path.w + margin : path.z - margin;
    float aside = shape.x + (vertex.corner > 1 ? margin : -margin);
    return fragment_at(path.xy * along + across(path.xy) * aside + 0.5, quad);
}

float4 PS(Fragment fragment) : SV_Target {
    float4 path = asfloat(fragment.first);
    float3 shape = asfloat(fragment.second.xyz);
    float2 at = place_of(fragment);
    float along = dot(at, path.xy);
    float away = shape.y > 0 ? abs(length(at - path.xy) - shape.y)
                             : length(float2(along - clamp(along, path.z, path.w), dot(at, across(path.xy)) - shape.x));
    return color_of(scale(unpack(fragment.second.w), uint(saturate(shape.z - away) * 255 + 0.5)));
}
