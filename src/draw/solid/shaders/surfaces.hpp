// Included once for each instruction set, by solid_vector.cpp.
#if defined(CRATERLINE_SOLID_SURFACES) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SOLID_SURFACES
#undef CRATERLINE_SOLID_SURFACES
#else
#define CRATERLINE_SOLID_SURFACES
#endif

#include "draw/solid/shaders/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::solid::HWY_NAMESPACE {

// What shows at a pixel of a tile, in one word. The ground is negative.
using Surface = std::int32_t;
constexpr Surface no_surface = 0, sky_surface = 1;

// A vector may start at any pixel, so there are some to spare. They also put two of these out of step: a load waits for
// any store whose address ends in the same twelve bits.
constexpr int tile_places = tile_pixels * tile_pixels;
template <class Value>
using TileValues = std::array<Value, tile_places + 144>;

// What the shader needs of a cluster that a tile has drawn, so that it follows few pointers.
struct DrawnCluster {
    explicit DrawnCluster(const Cluster& cluster)
        : draw(cluster.draw),
          vertices(cluster.vertices),
          corners(cluster.corners),
          texels(draw->finish.texture->texels().data()),
          texture_side(draw->finish.texture->side()) {}

    const MeshDraw* draw;
    const Vertex* vertices;
    const std::uint32_t* corners;
    const Pixel* texels;
    int texture_side;
};

// `cluster` is a place among those that the tile has drawn.
inline Surface face_surface(int cluster, int face) { return (cluster + 1) * Cluster::most_faces + face; }
inline const DrawnCluster& cluster_of(const DrawnCluster* drawn, Surface face) {
    return drawn[static_cast<unsigned>(face) / Cluster::most_faces - 1];
}
inline const std::uint32_t* corners_of(const DrawnCluster& cluster, Surface face) {
    return cluster.corners + 3 * (static_cast<std::size_t>(face) % Cluster::most_faces);
}

// All that the ground's shader needs of a face is how its nearness falls from row to row. That is kept roughly, so
// that level ground is one surface.
inline Surface ground_surface(float fall) {
    return static_cast<Surface>((std::bit_cast<std::uint32_t>(-fall) + 0x100000) & 0xFFE00000);
}
HWY_INLINE Floats fall_in(Ints ground) { return abs(as_floats(ground)); }

// From the eye through some pixels of a tile, to a depth of 1.
HWY_INLINE Triple rays_at(const Lens& lens, ScreenPoint corner, Floats x, Floats y) {
    const vec2 first = vec2(corner.x, corner.y) + 0.5F - lens.middle();
    const float scale = 1 / lens.focal_length;
    return Triple(lens.right) * ((x + first.x) * scale) + Triple(lens.down) * ((y + first.y) * scale) + lens.ahead;
}
HWY_INLINE Triple rays_at(const Lens& lens, ScreenPoint corner, Ints places) {
    static_assert(tile_pixels == 1 << 6);
    return rays_at(lens, corner, floats(hn::And(places, ints(tile_pixels - 1))), floats(hn::ShiftRight<6>(places)));
}

} // namespace craterline::solid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
