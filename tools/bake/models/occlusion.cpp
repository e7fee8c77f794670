#include "models/occlusion.hpp"

#include <embree3/rtcore.h>

namespace craterline::models {
namespace {

RTCDevice device() {
    // The build runs one baker on each core.
    static const std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> only(rtcNewDevice("threads=1"), rtcReleaseDevice);
    return only.get();
}

// A cosine-weighted spiral about z. Every probe uses the same, which leaves no noise; the differing lengths, in w,
// let occlusion fade with distance.
std::vector<vec4> ray_fan(int count) {
    std::vector<vec4> rays(count);
    for (int i = 0; i < count; ++i) {
        const float spread = (i + 0.5F) / count;
        const float angle = i * pi * (3 - std::sqrt(5.0F));
        rays[i] = {vec2(std::cos(angle), std::sin(angle)) * std::sqrt(spread), std::sqrt(1 - spread),
                   0.3F + 0.7F * (i * (count / 2 - 1) % count) / count};
    }
    return rays;
}

} // namespace

Occlusion::Occlusion(const PosedMesh& stage, int rays)
    : stage_(stage),
      scene_(rtcNewScene(device()), rtcReleaseScene),
      reach_(std::clamp(0.2F * length(stage.bounds.size()), 6.0F, 16.0F)),
      fan_(ray_fan(rays)),
      traced_(stage.instances.size()) {
    rtcSetSceneBuildQuality(scene_.get(), RTC_BUILD_QUALITY_LOW);
    if (stage.solid_count > 0) {
        RTCGeometry geometry = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_TRIANGLE);
        rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_MEDIUM);
        void* vertices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(vec3),
                                                 stage.positions.size());
        std::ranges::copy(stage.positions, static_cast<vec3*>(vertices));
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, stage.triangles.data(), 0,
                                   sizeof(PosedMesh::Triangle), stage.solid_count);
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene_.get(), geometry);
        rtcReleaseGeometry(geometry);
    }
    rtcCommitScene(scene_.get());
}

float Occlusion::trace(const PosedMesh::Instance& instance, const Probe& probe) const {
    const vec3 normal = normalize(instance.normal_transform * probe.normal);
    const vec3 origin = transformed(instance.piece.transform, probe.position) + normal * 0.12F;
    const vec3 tangent = unit_or(cross(normal, vec3(0.36F, 0.8F, -0.48F)), {1, 0, 0});
    const mat3 frame(tangent, cross(normal, tangent), normal);
    const int ray_count = static_cast<int>(fan_.size());
    RTCRay16 rays{};
    alignas(64) std::array<int, most_rays> valid{};
    for (int i = 0; i < ray_count; ++i) {
        const vec3 direction = frame * vec3(fan_[i]);
        rays.org_x[i] = origin.x;
        rays.org_y[i] = origin.y;
        rays.org_z[i] = origin.z;
        rays.dir_x[i] = direction.x;
        rays.dir_y[i] = direction.y;
        rays.dir_z[i] = direction.z;
        rays.tfar[i] = reach_ * fan_[i].w;
        rays.mask[i] = ~0U;
        valid[i] = -1;
    }
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded16(valid.data(), scene_.get(), &context, &rays);
    float open = 0;
    for (int i = 0; i < ray_count; ++i) {
        if (rays.tfar[i] > 0) { open += origin.z + rays.dir_z[i] * rays.tfar[i] < stage_.ground ? 0.4F : 1; }
    }
    return open / ray_count;
}

float Occlusion::openness(std::uint32_t instance, vec2 place) {
    const Mesh& mesh = *stage_.instances[instance].piece.part->mesh;
    std::vector<float>& traced = traced_[instance];
    if (traced.empty()) { traced.assign(mesh.probes.size(), -1); }
    const int column = std::clamp(static_cast<int>(place.x), 0, mesh.probe_columns - 2);
    const int row = std::clamp(static_cast<int>(place.y), 0, mesh.probe_rows - 2);
    const auto at = [&](int index) {
        if (traced[index] < 0) { traced[index] = trace(stage_.instances[instance], mesh.probes[index]); }
        return traced[index];
    };
    const auto line = [&](int first) { return glm::mix(at(first), at(first + 1), place.x - column); };
    const int first = row * mesh.probe_columns + column;
    return glm::mix(line(first), line(first + mesh.probe_columns), place.y - row);
}

} // namespace craterline::models
