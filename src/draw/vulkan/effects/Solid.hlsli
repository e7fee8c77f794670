// What the effects of a solid scene share. solid_quads.cpp is the other side of it, and draw/solid/shaders has the same
// arithmetic for the CPU, with the reasons. Own[0].x is the scene's address in the stream.

[[vk::binding(4)]] Texture2D<float> Shadows;    // the near map, and the far one below it
[[vk::binding(5)]] Texture2D<float> SolidDepth; // the nearness of what is opaque

static const float farthest = 1900;
static const float2 shadow_drift = float2(0.78, 0.52);
static const float3 sun = normalize(float3(-shadow_drift, 1));

// The scene is a list of vectors.
static const uint eye_at = 0, right_at = 1, down_at = 2, ahead_at = 3, zenith_at = 4, haze_at = 5, cloud_at = 6;
static const uint hills_at = 7, sunlight_at = 8, skylight_at = 9, bounce_at = 10, motion_at = 11, noise_at = 12;
static const uint ground_at = 13, light_at = 14, light_corner_at = 15, shadows_at = 16;

uint4 stream_words(uint at) { return uint4(Stream[at], Stream[at + 1], Stream[at + 2], Stream[at + 3]); }
uint4 scene_words(uint index) { return stream_words(uint(Own[0].x) + 4 * index); }
float4 scene(uint index) { return asfloat(scene_words(index)); }
float focal_length() { return scene(eye_at).w; }

float3 ray_at(float2 pixel) {
    float2 slant = (pixel - float2(target_size()) / 2) / focal_length();
    return scene(ahead_at).xyz + scene(right_at).xyz * slant.x + scene(down_at).xyz * slant.y;
}

float4 texel_in(uint word) { return color_of(unpack(word)); }
float4 mixed_pairs(uint upper, uint lower, float2 share) {
    return lerp(lerp(texel_in(Atlas[upper]), texel_in(Atlas[upper + 1]), share.x),
                lerp(texel_in(Atlas[lower]), texel_in(Atlas[lower + 1]), share.x), share.y);
}

// Of one level of a texture. `place` is in its texels, from the middle of the first.
float4 sample_level(uint address, int side, float2 place) {
    int2 first = int2(floor(place)) & (side - 1);
    uint upper = address + first.y * (side + 1) + first.x;
    return mixed_pairs(upper, upper + side + 1, frac(place));
}

float4 noise(float2 place) {
    uint4 own = scene_words(noise_at);
    return sample_level(own.x, own.y, place * own.y);
}

float rough_log2(float value) { return float(asint(value)) / 8388608 - 127; }

float3 clear_sky(float up) { return lerp(scene(haze_at).rgb, scene(zenith_at).rgb, up / (0.16 + 0.84 * up)); }

float starlight(float3 way) {
    float3 place = way * 260 + 261;
    uint3 cell = uint3(place);
    uint hash = cell.x * 0x9E3779B1u + cell.y * 0x85EBCA77u + cell.z * 0xC2B2AE3Du;
    hash = (hash ^ (hash >> 15)) * 0x846CA68Bu;
    float3 off = frac(place) - 0.5;
    return saturate(1 - float(hash >> 16) / 65536 * 70) * saturate(1.3 - 4 * dot(off, off));
}

float3 sky_at(float3 way) {
    float stars = scene(haze_at).w;
    float up = stars > 0 ? abs(way.z) : max(way.z, 0);
    float thickness = noise(way.xy * (0.11 / (0.13 + up)) + scene(motion_at).xy).b + scene(zenith_at).w - 1;
    float sunward = max(dot(way, sun), 0);
    float near_sun = sunward * sunward * sunward * sunward;
    float3 hills = scene(hills_at).rgb;
    float3 cloud = lerp(scene(cloud_at).rgb, hills, saturate(1.7 * thickness - 0.12) * (1 - 0.6 * near_sun));
    float glare = 0.07 * near_sun * near_sun * saturate(8 * up) + saturate((sunward - 0.9988) * 1500);
    float3 color = lerp(clear_sky(up) + scene(sunlight_at).rgb * glare, cloud,
                        0.92 * smoothstep(0, 0.22, thickness) * smoothstep(0.02, 0.16, up));
    if (stars > 0) { return color + starlight(way) * stars; }
    if (up >= 0.1) { return color; }
    float top = noise(way.xy * (0.3 / sqrt(max(1 - way.z * way.z, 0.01)))).b * 0.1 - 0.012;
    return lerp(color, lerp(scene(haze_at).rgb, hills, 0.5 * smoothstep(0, 0.07, up)), saturate((top - up) * 500));
}
