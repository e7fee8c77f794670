// The heights of a shadow map. Own[0].y says which.
#include "Common.hlsli"
#include "Solid.hlsli"
#include "Draws.hlsli"

float4 VS(MeshVertex vertex) : SV_Position {
    float3 place = place_in_world(vertex);
    float4 map = scene(shadows_at + 2 * Own[0].y);
    float2 texel = (place.xy + shadow_drift * place.z - map.xy) * map.z;
    return float4(texel * 2 / target_size() - 1, (place.z + 1000) / 4000, 1);
}

void PS() {}
