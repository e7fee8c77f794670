#include "draw/solid/triangle_bins.hpp"

#include "draw/solid/tile_passes.hpp"

namespace craterline::solid {
namespace {

vec3 divided(vec3 point) {
    const float nearness = 1 / point.z;
    return {point.x * nearness, point.y * nearness, nearness};
}

// The pixels of `area` whose centres lie in the box around a triangle.
ScreenRect pixels_around(const std::array<vec3, 3>& corners, ScreenRect area) {
    const auto first_after = [](float edge, int least, int most) {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is not negative
        return static_cast<int>(std::min(std::max(static_cast<float>(least), edge), static_cast<float>(most)) + 0.5F);
    };
    const vec3 low = min(min(corners[0], corners[1]), corners[2]);
    const vec3 high = max(max(corners[0], corners[1]), corners[2]);
    return {first_after(low.x, area.left, area.right), first_after(low.y, area.top, area.bottom),
            first_after(high.x, area.left, area.right), first_after(high.y, area.top, area.bottom)};
}

} // namespace

void TriangleBins::fill(std::span<const MeshDraw> draws, const mat4& transform, Projection projection,
                        ScreenRect area) {
    area_ = area;
    columns_ = tiles_over(area).width;
    triangles_.clear();
    blocks_.clear();
    first_blocks_.clear();
    bins_.resize(std::max(bins_.size(), tiles_over(area).area()));
    for (std::vector<std::uint32_t>& bin : std::span(bins_).first(tiles_over(area).area())) { bin.clear(); }
    project_into(*this, draws, transform, projection);
}

std::span<const FaceBlock> TriangleBins::blocks_of(const MeshDraw& draw) {
    const std::uint32_t* const corners = draw.mesh->corners.data() + draw.range.first_corner;
    const std::size_t faces = draw.range.corner_count / 3;
    const std::size_t count = (faces + FaceBlock::faces - 1) / FaceBlock::faces;
    if (count == 0) { return {}; }
    const auto [known, is_new] = first_blocks_.try_emplace(corners, blocks_.size());
    if (is_new) {
        blocks_.resize(known->second + count);
        const Vertex* const vertices = draw.mesh->vertices.data() + draw.range.first_vertex;
        for (std::size_t face = 0; face < faces; ++face) {
            FaceBlock& block = blocks_[known->second + face / FaceBlock::faces];
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const vec3& position = vertices[corners[3 * face + corner]].position;
                block.corners[corner][0][face % FaceBlock::faces] = position.x;
                block.corners[corner][1][face % FaceBlock::faces] = position.y;
                block.corners[corner][2][face % FaceBlock::faces] = position.z;
            }
        }
    }
    return std::span(blocks_).subspan(known->second, count);
}

// Each cut is measured from the end that shows, so that the faces on both sides of an edge agree.
void TriangleBins::add_clipped(const std::array<vec3, 3>& corners, float outwards, const MeshDraw& draw,
                               std::uint32_t first_corner) {
    std::array<vec3, 4> kept{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        vec3 from = corners[i];
        vec3 to = corners[(i + 1) % 3];
        const bool shows = from.z >= Lens::nearest;
        if (shows) { kept[count++] = divided(from); }
        if (shows == (to.z >= Lens::nearest)) { continue; }
        if (!shows) { std::swap(from, to); }
        kept[count++] = divided({mix(vec2(from), vec2(to), (from.z - Lens::nearest) / (from.z - to.z)), Lens::nearest});
    }
    for (std::size_t i = 2; i < count; ++i) {
        std::array piece{kept[0], kept[i - 1], kept[i]};
        const vec3 one = piece[1] - piece[0];
        const vec3 other = piece[2] - piece[0];
        const float area = one.x * other.y - one.y * other.x;
        if (area < 0) { std::swap(piece[1], piece[2]); }
        const ScreenRect box = pixels_around(piece, area_);
        if ((outwards == 0 ? std::abs(area) : area * outwards) > Triangle::least_area && !box.empty()) {
            add({piece, first_corner, box, &draw});
        }
    }
}

} // namespace craterline::solid
