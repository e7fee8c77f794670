// Wherever no face has been drawn.
#define READS_NO_BUFFER
#include "Common.hlsli"
#include "Solid.hlsli"

Fragment VS(Vertex vertex) { return corner_of(vertex); }

float4 PS(Fragment fragment) : SV_Target {
    return float4(sky_at(normalize(ray_at(fragment.position.xy - Target.xy))), 1);
}
