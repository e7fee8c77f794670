// What every effect is given. gpu/effect.hpp and gpu/recorder.cpp are the other side of it.

// `Target` is the area of the picture that is being drawn, from whose corner all else is measured.
[[vk::push_constant]] cbuffer Parameters {
    int4 Target; // left, top, right, bottom
    int4 Own[2]; // as each effect defines them
};

[[vk::binding(0)]] StructuredBuffer<uint> Atlas;  // sprites and tiles, row by row
[[vk::binding(1)]] StructuredBuffer<uint> Stream; // what changes with every picture
[[vk::binding(2)]] Texture2D<float4> Backdrop;    // a copy of parts of the picture

// One instance.
struct Quad {
    [[vk::location(0)]] int4 area : AREA;
    [[vk::location(1)]] uint4 first : FIRST;
    [[vk::location(2)]] uint4 second : SECOND;
};

struct Fragment {
    float4 position : SV_Position;
    nointerpolation uint4 first : FIRST;
    nointerpolation uint4 second : SECOND;
};

int2 target_size() { return Target.zw - Target.xy; }
int2 pixel_of(Fragment fragment) { return int2(fragment.position.xy) - Target.xy; }

Fragment fragment_at(float2 at, Quad quad) {
    Fragment fragment;
    fragment.position = float4(at * 2 / target_size() - 1, 0, 1);
    fragment.first = quad.first;
    fragment.second = quad.second;
    return fragment;
}

Fragment corner_of(Quad quad, uint corner) {
    return fragment_at(float2((corner & 1) != 0 ? quad.area.z : quad.area.x, corner > 1 ? quad.area.w : quad.area.y), quad);
}

// Pixels are red, green, blue and alpha, from 0 to 255 and premultiplied.
uint4 unpack(uint pixel) { return uint4(pixel >> 16, pixel >> 8, pixel, pixel >> 24) & 255; }
uint byte_in(uint word, uint index) { return (word >> ((index & 3) * 8)) & 255; }
float4 color_of(uint4 pixel) { return float4(pixel) / 255; }
