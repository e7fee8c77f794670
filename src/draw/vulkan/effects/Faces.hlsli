// The faces of meshes and the ground. An effect that defines CUTS_OUT discards where the texture's alpha is low.
#include "Common.hlsli"
#include "Solid.hlsli"
#include "Draws.hlsli"

static const uint is_ground = 1, is_unlit = 8; // of a Finish

struct FacePoint {
    float4 position : SV_Position;
    float3 from_eye : FROM_EYE;
    float4 normal : NORMAL; // and the ground's share
    float4 tint : TINT;
    float2 texture_place : TEXTURE_PLACE;
    nointerpolation uint draw : DRAW;
};

struct Sightline {
    float3 way, place;
    float depth, range, distance, slide;
};

FacePoint VS(MeshVertex vertex) {
    uint at = address_of(vertex);
    FacePoint face;
    face.from_eye = place_in_world(vertex) - scene(eye_at).xyz;
    float2 across = float2(dot(face.from_eye, scene(right_at).xyz), dot(face.from_eye, scene(down_at).xyz));
    face.position = float4(across * (2 * focal_length()) / target_size(), 1, dot(face.from_eye, scene(ahead_at).xyz));
    float3x3 rows = (float3x3)transform_of(vertex.draw);
    float3x3 cofactors = float3x3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    float4 normal = unpack(Atlas[at + 3]).bgra;
    face.normal = float4(normalize(mul(cofactors, normal.xyz - 128)) * sign(dot(rows[0], cofactors[0])), normal.w / 255);
    face.texture_place = asfloat(uint2(Atlas[at + 4], Atlas[at + 5])) + float2(asfloat(Stream[vertex.draw + 15]), 0);
    face.tint = texel_in(Atlas[at + 6]);
    face.draw = vertex.draw;
    return face;
}

float4 local_light(Sightline seen) {
    uint4 map = scene_words(light_at);
    if (map.y == 0) { return float4(0, 0, 0, 1); }
    float2 place = clamp((seen.place.xy - scene(light_corner_at).xy) / 32, 0, float2(map.yz) - 1.004);
    uint upper = map.x + uint(place.y) * map.y + uint(place.x);
    float2 share = frac(place);
    return float4(4, 4, 4, 1) * lerp(lerp(texel_in(Stream[upper]), texel_in(Stream[upper + 1]), share.x),
                                     lerp(texel_in(Stream[upper + map.y]), texel_in(Stream[upper + map.y + 1]), share.x), share.y);
}

float shade_in(uint index, float3 place, float3 normal) {
    float4 map = scene(shadows_at + 2 * index);
    int4 area = scene_words(shadows_at + 2 * index + 1);
    float3 lifted = place + normal * (0.5 + 0.9 / map.z);
    float2 texel = (lifted.xy + shadow_drift * lifted.z - map.xy) * map.z - 0.5;
    if (any(texel <= 0) || any(texel >= area.zw - area.xy - 1)) { return 0; }
    int3 first = int3(area.xy + int2(texel), 0);
    float4 heights = float4(Shadows.Load(first), Shadows.Load(first + int3(1, 0, 0)), Shadows.Load(first + int3(0, 1, 0)),
                            Shadows.Load(first + int3(1, 1, 0)));
    float4 under = 1 - step(heights, (lifted.z + 0.3 + 1000) / 4000);
    float2 share = frac(texel);
    return lerp(lerp(under.x, under.y, share.x), lerp(under.z, under.w, share.x), share.y);
}

float sunlit(Sightline seen, float3 normal) {
    float past_near = saturate((seen.distance / scene(shadows_at).w - 0.8) * 5);
    float past_far = saturate((seen.distance / scene(shadows_at + 2).w - 0.7) / 0.3);
    float shade = 0;
    if (past_near < 1) { shade = shade_in(0, seen.place, normal) * (1 - past_near); }
    if (past_near > 0 && past_far < 1) { shade += shade_in(1, seen.place, normal) * past_near * (1 - past_far); }
    return 1 - shade;
}

// The stream has the address of each band of 16 rows.
float4 ground_level(Sightline seen, int level) {
    int4 map = scene_words(ground_at);
    float2 place = seen.place.xy * exp2(2 - level) - 0.5;
    int2 first = int2(floor(place)) & (map.y - 1);
    uint row = (level - map.z) * (map.y + 1) + first.y;
    return mixed_pairs(Stream[map.x + row / 16] + row % 16 * (map.y + 1) + first.x,
                       Stream[map.x + (row + 1) / 16] + (row + 1) % 16 * (map.y + 1) + first.x, frac(place));
}

float4 ground_texel(Sightline seen) {
    int4 map = scene_words(ground_at);
    float row_covers = seen.slide + seen.depth / focal_length();
    float exact = clamp(rough_log2(max(row_covers * 2.4, (seen.distance + 40) * 16 / map.y)), map.z, 6);
    float share = max(frac(exact) - 0.6, 0) / 0.4;
    float4 fine = ground_level(seen, int(exact));
    if (share > 0) { fine = lerp(fine, ground_level(seen, int(exact) + 1), share); }
    return fine;
}

float3 wetted(Sightline seen, float3 color, float wetness, float lit) {
    if (wetness > 227.5) { return sky_at(seen.way); }
    float water = saturate((wetness - 80) / 120);
    float2 place = seen.place.xy * 0.0034;
    float2 ripples = scene(motion_at).zw;
    float2 slope = noise(place + (water > 0 ? ripples : 0)).ra * 2 - 1;
    if (water > 0) { slope = 0.6 * slope + noise(1.7 * place.yx + ripples * float2(-1, 1)).ar - 0.5; }
    float3 n = normalize(float3(slope * (lerp(0.55, 0.13, water) * 260 / (260 + seen.range)), 1));
    float facing = saturate(-dot(n, seen.way));
    float3 way = seen.way + n * (2 * facing);
    way.z = abs(way.z);
    float grazing = (1 - facing) * (1 - facing);
    float glint = saturate((dot(way, sun) - 0.93) / 0.07);
    float3 sky = clear_sky(way.z);
    if (water > 0) { sky = sky_at(way); }
    float damp = saturate(wetness / 70);
    return lerp(color, sky, (0.06 + 0.24 * water + 0.66 * grazing * grazing) * lerp(0.2 * damp, 0.85, water)) +
           scene(sunlight_at).rgb * (0.3 * damp * lit * glint * glint * glint * glint);
}

float3 ground_color(Sightline seen, float lit, float3 local) {
    float4 texel = ground_texel(seen);
    float wetness = texel.a * 255;
    float3 color = texel.rgb * (lerp(float3(0.47, 0.51, 0.62), 1, lit) + local * 0.5);
    float grit = saturate(1 - seen.range * 768 / (150 * focal_length()));
    if (grit > 0) { color *= 1 + (noise(seen.place.xy * 0.027).g - 0.5) * grit * saturate(1 - wetness * 0.01); }
    if (wetness > 1) { color = wetted(seen, color, wetness, lit); }
    return color;
}

float4 texel_of(FacePoint face, float area) {
    uint address = Stream[face.draw + 13];
    int side = Stream[face.draw + 14];
    for (int level = int(max(0.5 * rough_log2(area * side * side) + 0.4, 0)); level > 0 && side > 1; --level) {
        address += (side + 1) * (side + 1);
        side /= 2;
    }
    return sample_level(address, side, face.texture_place * side - 0.5);
}

float3 face_color(Sightline seen, float3 albedo, float3 n, float lit, float3 local, float gloss, float metal) {
    float3 sunlight = scene(sunlight_at).rgb;
    float3 bounce = scene(bounce_at).rgb;
    float sun_share = max(dot(n, sun), 0) * lit;
    float facing = saturate(-dot(n, seen.way));
    float3 light = sunlight * sun_share + lerp(bounce, scene(skylight_at).rgb, 0.5 + 0.5 * n.z) * (0.7 + 0.9 * facing) + local;
    float alignment = saturate(dot(n, normalize(sun - seen.way)));
    float rough = 0.12 + 0.6 * (1 - gloss) * (1 - gloss);
    float spread = alignment * alignment * (rough * rough - 1) + 1;
    float grazing = (1 - facing) * (1 - facing);
    float3 haze = scene(haze_at).rgb;
    float3 mirrored = sunlight * (min(0.25 * rough * rough / (spread * spread), 5) * sun_share) +
                      lerp(bounce, haze * haze, saturate(2 * (seen.way.z + 2 * facing * n.z) + 0.6));
    return sqrt(albedo * albedo * (light * (1 - 0.5 * metal) + mirrored * (0.7 * metal)) +
                mirrored * (gloss * (0.03 + 0.14 * grazing * grazing)));
}

float4 PS(FacePoint face, bool is_front : SV_IsFrontFace) : SV_Target {
    Sightline seen;
    seen.range = length(face.from_eye);
    seen.way = face.from_eye / seen.range;
    seen.place = face.from_eye + scene(eye_at).xyz;
    seen.depth = 1 / face.position.z;
    seen.distance = length(face.from_eye.xy);
    seen.slide = abs(ddy(face.position.z)) * seen.depth * seen.depth;
    float2 across = ddx(face.texture_place);
    float2 down = ddy(face.texture_place);

    uint4 looks = stream_words(face.draw + 16);
    uint flags = byte_in(looks.w, 2);
    float4 local = local_light(seen);
    float4 sheen = texel_in(looks.z);
    float3 color;
    if ((flags & is_ground) != 0) {
        color = ground_color(seen, sunlit(seen, float3(0, 0, 1)), local.rgb) * local.a;
    } else {
        float4 texel = texel_of(face, abs(across.x * down.y - across.y * down.x));
#ifdef CUTS_OUT
        if (texel_of(face, 0).a <= 0.5) { discard; }
#endif
        float4 paint = lerp(texel_in(looks.x), texel_in(looks.y), max(texel.a, face.tint.a));
        float3 albedo = texel.rgb * paint.rgb * face.tint.rgb * 2;
        float3 n = normalize(face.normal.xyz) * (is_front ? 1 : -1);
        float lit = sunlit(seen, n);
        float facing = saturate(-dot(n, seen.way));
        float glow = paint.a * 2;
        color = face_color(seen, albedo, n, lit, local.rgb, byte_in(looks.w, 0) / 255.0, byte_in(looks.w, 1) / 255.0) *
                    (1 - 0.7 * min(glow, 1)) +
                albedo * glow * (0.8 + 0.7 * facing) + 0.4 * facing * facing * facing * facing * glow * glow +
                sheen.rgb * (0.3 + 1.2 * (1 - facing) * (1 - facing));
        if (face.normal.w > 0) { color = lerp(color, ground_color(seen, lit, local.rgb) * face.tint.rgb * 2, face.normal.w); }
        color = (flags & is_unlit) != 0 ? albedo : color * local.a;
    }
    float share = min(seen.distance / farthest, 1);
    color = lerp(scene(haze_at).rgb, color, (1 - share * share) * (1 - 0.3 * share));
    return float4(min(color * sheen.a, 1), sheen.a);
}
