// Included once for each instruction set, by mesh_vector.cpp.
#if defined(CRATERLINE_PROBE_RAYS) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_PROBE_RAYS
#undef CRATERLINE_PROBE_RAYS
#else
#define CRATERLINE_PROBE_RAYS
#endif

#include "draw/mesh/shaders/float_lanes.hpp"
#include "draw/mesh/voxels.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::models::HWY_NAMESPACE {

constexpr int ray_count = 16;

// A cosine-weighted spiral about z. Every probe uses the same, which leaves no noise; the differing lengths, in w,
// let occlusion fade with distance.
inline std::array<vec4, ray_count> ray_fan() {
    constexpr float shortest = 0.3F;
    const vec2 golden_turn(-0.73736888F, 0.67549029F);
    std::array<vec4, ray_count> rays{};
    vec2 way(1, 0);
    for (int i = 0; i < ray_count; ++i) {
        const float spread = (static_cast<float>(i) + 0.5F) / ray_count;
        const float length = shortest + (1 - shortest) * static_cast<float>(i * 7 % ray_count) / ray_count;
        rays[i] = {way * std::sqrt(spread), std::sqrt(1 - spread), length};
        way = {way.x * golden_turn.x - way.y * golden_turn.y, way.x * golden_turn.y + way.y * golden_turn.x};
    }
    return rays;
}

// Nonzero where the ray meets a surface within that many voxels.
HWY_INLINE Ints meets_surface(const Voxels& voxels, Triple at, const Triple& way, int steps) {
    Ints hits = ints(0);
    for (; steps > 0; --steps, at = at + way) {
        const Ints row = hn::Add(hn::Mul(truncated(at.z), ints(voxels.size.y)), truncated(at.y));
        const Ints bit = hn::Add(hn::Mul(row, ints(voxels.size.x)), truncated(at.x));
        const Ints word = gather(voxels.words.data(), hn::ShiftRight<5>(bit));
        hits = hn::Or(hits, hn::And(hn::Shr(word, hn::And(bit, ints(31))), ints(1)));
    }
    return hits;
}

inline Openness trace_mesh(const Voxels& voxels, const MeshInstance& instance) {
    constexpr float of_ground = 0.4F; // it hides the sky, but throws some light back
    const std::array<vec4, ray_count> fan = ray_fan();
    const std::vector<Probe>& probes = instance.mesh->probes;
    const mat4 to_voxels = voxels.from_model * instance.transform;
    const mat3 for_normals = transpose(inverse(mat3(instance.transform)));
    Openness openness(probes.size());
    for (std::size_t first = 0; first < probes.size(); first += lane_count) {
        const Ints index =
            hn::Min(hn::Iota(IntTag(), static_cast<int>(first)), ints(static_cast<int>(probes.size()) - 1));
        const Ints offset = hn::Mul(index, ints(sizeof(Probe) / sizeof(float)));
        const float* const numbers = &probes[0].position.x;
        const Triple position{gather(numbers, offset), gather(numbers + 1, offset), gather(numbers + 2, offset)};
        const Triple normal = normalised(turned(
            for_normals, {gather(numbers + 3, offset), gather(numbers + 4, offset), gather(numbers + 5, offset)}));
        const Triple tangent = normalised(cross(normal, vec3(0.36F, 0.8F, -0.48F)));
        const Triple other = cross(normal, tangent);
        // Just clear of the voxels of its own surface.
        const Triple start =
            moved(to_voxels, position) + normal * (1.02F * (abs(normal.x) + abs(normal.y) + abs(normal.z)));
        Floats open = 0;
        for (const vec4 ray : fan) {
            const Triple way = tangent * ray.x + other * ray.y + normal * ray.z;
            const float length = voxels.reach * ray.w;
            const Floats light = select(start.z + way.z * length < voxels.ground, of_ground, 1);
            open = open + light * (1 - floats(meets_surface(voxels, start, way, static_cast<int>(length))));
        }
        std::array<float, lane_count> values{};
        store(open * (255.0F / ray_count), values.data());
        std::copy_n(values.begin(), std::min(values.size(), probes.size() - first), &openness[first]);
    }
    return openness;
}

} // namespace craterline::models::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
