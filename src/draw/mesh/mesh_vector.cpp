// Highway compiles the shaders once for each instruction set, by including this file again.
// The older ones gain too little to pay for their build time, and sizeless vectors cannot be held in a struct.
#define HWY_DISABLED_TARGETS \
    (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

#include "base/math/noise_volume.hpp"
#include "draw/mesh/fragments.hpp"
#include "draw/mesh/voxels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/mesh/mesh_vector.cpp"
#include <hwy/foreach_target.h> // NOLINT(misc-header-include-cycle): that is how Highway works
#include <hwy/highway.h>

#include "draw/mesh/shaders/lighting.hpp"
#include "draw/mesh/shaders/probe_rays.hpp"
#include "draw/mesh/shaders/spans.hpp"

#if HWY_ONCE
namespace craterline::models {

// NOLINTBEGIN(readability-identifier-naming): the export tables have Highway's names
HWY_EXPORT(rasterise_scene);
HWY_EXPORT(trace_mesh);
HWY_EXPORT(shade_batch);
// NOLINTEND(readability-identifier-naming)

void rasterise(const MeshScene& scene, const ProjectedScene& projected, DepthBuffer& buffer) {
    HWY_DYNAMIC_DISPATCH(rasterise_scene)(scene, projected, buffer);
}

Openness trace_probes(const Voxels& voxels, const MeshInstance& instance) {
    return HWY_DYNAMIC_DISPATCH(trace_mesh)(voxels, instance);
}

void shade(const MeshInstance& instance, const PatternTile* tile, const SceneLights& lights, FragmentBatch& batch) {
    HWY_DYNAMIC_DISPATCH(shade_batch)(instance, tile, lights, batch);
}

} // namespace craterline::models
#endif
