// What every effect is given. effect.hpp and command_recorder.cpp are the other side of it.

// `Target` is the area of the picture that is being drawn, from whose corner all else is measured.
[[vk::push_constant]] cbuffer Parameters {
    int4 Target; // left, top, right, bottom
    int4 Own[2]; // as each effect defines them
};

[[vk::binding(0)]] StructuredBuffer<uint> Atlas;  // sprites and tiles, row by row
[[vk::binding(1)]] StructuredBuffer<uint> Stream; // what changes with every picture
[[vk::binding(2)]] Texture2D<float4> Backdrop;    // a copy of parts of the picture

struct Quad {
    int4 area;
    uint4 first, second;
};
[[vk::binding(3)]] StructuredBuffer<Quad> Quads;

struct Vertex {
    uint quad : SV_InstanceID;
    uint corner : SV_VertexID;
};

// An effect defines VECTORS as how many of the quad's two its pixel shader reads: to pass on more is waste.
// For the same reason, one that has no use for `pixel_of` defines READS_NO_BUFFER.
#ifndef VECTORS
#define VECTORS 0
#endif

struct Fragment {
    float4 position : SV_Position;
#ifndef READS_NO_BUFFER
    nointerpolation int4 area : AREA;
#endif
#if VECTORS > 0
    nointerpolation uint4 first : FIRST;
#endif
#if VECTORS > 1
    nointerpolation uint4 second : SECOND;
#endif
};

int2 target_size() { return Target.zw - Target.xy; }
int2 place_of(Fragment fragment) { return int2(fragment.position.xy) - Target.xy; }
#ifndef READS_NO_BUFFER
// For reading a buffer. A GPU shades squares of four pixels, and those at a quad's edge have some that lie outside it.
int2 pixel_of(Fragment fragment) { return clamp(place_of(fragment), fragment.area.xy, fragment.area.zw - 1); }
#endif

Fragment fragment_at(float2 at, Quad quad) {
    Fragment fragment;
    fragment.position = float4(at * 2 / target_size() - 1, 0, 1);
#ifndef READS_NO_BUFFER
    fragment.area = quad.area;
#endif
#if VECTORS > 0
    fragment.first = quad.first;
#endif
#if VECTORS > 1
    fragment.second = quad.second;
#endif
    return fragment;
}

Fragment corner_of(Vertex vertex) {
    Quad quad = Quads[vertex.quad];
    int2 at = int2((vertex.corner & 1) != 0 ? quad.area.z : quad.area.x, vertex.corner > 1 ? quad.area.w : quad.area.y);
    return fragment_at(at, quad);
}

// Pixels are red, green, blue and alpha, from 0 to 255 and premultiplied.
uint4 unpack(uint pixel) { return uint4(pixel >> 16, pixel >> 8, pixel, pixel >> 24) & 255; }
uint byte_in(uint word, uint index) { return (word >> ((index & 3) * 8)) & 255; }
float4 color_of(uint4 pixel) { return float4(pixel) / 255; }
