// Highway compiles the tile passes once for each instruction set, by including this file again. No lane reads another,
// so its scalar target is the plain twin. Vectors wider than 8 would straddle more faces, and gain nothing.
#define HWY_DISABLED_TARGETS \
    (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

#include <cstring>
#include <memory>
#include <optional>

#include <hwy/cache_control.h>

#include "draw/solid/tile_passes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/solid/solid_vector.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle): that is how Highway works
#include <hwy/highway.h>

// With the sanitizers' checks in it, a whole shader in one function takes clang over ten minutes.
#if HWY_IS_ASAN
#undef HWY_INLINE
#define HWY_INLINE inline
#undef HWY_FLATTEN
#define HWY_FLATTEN
#endif

#include "draw/solid/shaders/clusters.hpp"
#include "draw/solid/shaders/edges.hpp"
#include "draw/solid/shaders/tile.hpp"

#if HWY_ONCE
namespace craterline::solid {

// NOLINTBEGIN(readability-identifier-naming): the export tables have Highway's names
HWY_EXPORT(add_clusters);
HWY_EXPORT(fill_shadow_tile);
HWY_EXPORT(fill_tile);
HWY_EXPORT(smooth_rows);
HWY_EXPORT(enlarge_rows);
HWY_EXPORT(label_tile);
HWY_EXPORT(find_hit);
// NOLINTEND(readability-identifier-naming)

void find_clusters(std::span<const MeshDraw> draws, const Projection& projection, std::vector<Cluster>& found) {
    HWY_DYNAMIC_DISPATCH(add_clusters)(draws, projection, found);
}

void draw_shadow_tile(const ClusterBins& bins, std::size_t tile, HeightView heights) {
    HWY_DYNAMIC_DISPATCH(fill_shadow_tile)(bins, tile, heights);
}

void draw_tile(const TileWork& work, std::size_t tile) { HWY_DYNAMIC_DISPATCH(fill_tile)(work, tile); }

void smooth_edges(ConstImageView picture, int top, ImageView out) {
    HWY_DYNAMIC_DISPATCH(smooth_rows)(picture, top, out);
}

void enlarge(ConstImageView picture, int top, int height, ImageView out) {
    HWY_DYNAMIC_DISPATCH(enlarge_rows)(picture, top, height, out);
}

void survey_tile(const ClusterBins& bins, std::size_t tile, const Lens& lens, const Survey& survey) {
    HWY_DYNAMIC_DISPATCH(label_tile)(bins, tile, lens, survey);
}

Hit hit_in(const ClusterBins& bins, const Lens& lens) { return HWY_DYNAMIC_DISPATCH(find_hit)(bins, lens); }

} // namespace craterline::solid
#endif
