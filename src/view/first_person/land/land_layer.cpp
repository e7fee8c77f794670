#include "view/first_person/land/land_layer.hpp"

#include "model/solid/textures.hpp"
#include "view/first_person/land/prop_meshes.hpp"
#include "view/first_person/land/wall_mesh.hpp"
#include "view/first_person/shadow_maps.hpp"

namespace craterline {
namespace {

constexpr int litter_detail = -1;
// These two are in focal lengths.
constexpr float finest_land_within = 0.21F, litter_within = 0.24F;

float litter_reach(const solid::Lens& lens) {
    constexpr float farthest_litter = 260;
    return std::min(litter_within * lens.focal_length, farthest_litter);
}

Bounds box_over(TileRect tiles, float lowest, float highest) {
    const MapRect area = area_of(tiles);
    return {{area.left, area.top, lowest}, {area.right, area.bottom, highest}};
}

} // namespace

LandLayer::LandLayer(const LandSource& source, const paint::Palette& palette, bool has_props, ArtCache& cache)
    : source_(source), has_props_(has_props), cache_(cache) {
    using enum paint::Material;
    using models::Pattern;
    const auto pattern = [](Pattern which, float cell) { return cached_pattern({static_cast<int>(which), cell, 1}); };
    textures_ = {cached_texture(Digest().with("rock"), models::rock_texture),
                 pattern(Pattern::panels, 10),
                 pattern(Pattern::scales, 2.75F),
                 pattern(Pattern::flutes, 2),
                 pattern(Pattern::panels, 4),
                 cached_pattern({})};
    // A palette has a dark colour, a light one and an accent.
    const auto color = [&](paint::Material material, int which, float brightness = 1) {
        const paint::Color own = palette[material].colors[which];
        return solid::packed_color(vec3(own.red, own.green, own.blue) * (brightness / (255 * models::pattern_grey)));
    };
    finishes_ = {{{.texture = textures_[5].get(), .flags = solid::Finish::is_ground},
                  {textures_[0].get(), color(crag, 1), color(crag, 2), black, 10},
                  {textures_[1].get(), color(wall, 1, 0.9F), color(wall, 0), black, 40},
                  {textures_[1].get(), color(roof, 1, 0.9F), color(roof, 2), black, 40},
                  {textures_[0].get(), color(boulders, 1), color(boulders, 2), black, 10},
                  {textures_[2].get(), color(trees, 1), color(trees, 2, 0.7F), black, 30},
                  {textures_[3].get(), 0x7A6248, 0x403020},
                  {textures_[4].get(), color(machines, 1), color(machines, 2), black, 120, 100},
                  {.texture = textures_[5].get(), .plain = color(tufts, 1), .flags = solid::Finish::is_two_sided}}};
}

const LandMesh& LandLayer::require(TileRect tiles, int detail) {
    Chunk& chunk = chunks_[{tiles.left, tiles.top, detail}];
    const std::uint32_t version = source_.heights.version_of(tiles);
    const bool is_current = std::exchange(chunk.version, version) == version;
    if (cache_.pin(chunk.slot) && is_current) { return chunk.slot.content; }
    constexpr std::size_t usual_bytes = 16 << 10;
    cache_.order(chunk.slot, usual_bytes, [this, &land = chunk.slot.content, tiles, detail] {
        land = {};
        LandMeshBuilder builder;
        if (detail == litter_detail) {
            add_litter(source_, tiles.corner(), builder);
        } else {
            add_ground_mesh(source_, corner_of(tiles.corner()), detail, builder);
            if (source_.heights.has_walls()) { add_walls(source_, corner_of(tiles.corner()), builder); }
            if (has_props_) { add_props(source_, corner_of(tiles.corner()), detail, builder); }
        }
        builder.flush(land);
        return land.mesh.bytes();
    });
    return chunk.slot.content;
}

void LandLayer::arrange(const solid::Lens& lens, const solid::Frustum& frustum, float shadow_reach) {
    constexpr float overhang = 30;
    constexpr float longest_shadow = 70;
    pinned_.clear();
    litter_.clear();
    shown_.clear();
    const auto first = [&](float eye) { return floor_to_int((eye - solid::farthest) / chunk_side); };
    const int span = static_cast<int>(2 * solid::farthest) / chunk_side + 2;
    for_each_point(TileRect::at({first(lens.eye.x), first(lens.eye.y)}, {span, span}), [&](TilePoint place) {
        const auto tiles = TileRect::at(place * chunk_tiles, {chunk_tiles, chunk_tiles});
        const Bounds box = box_over(tiles, HeightField::lowest, HeightField::highest);
        const float along = box.distance_to({vec2(lens.eye), 0});
        const float margin = along < shadow_reach ? longest_shadow : overhang;
        if (along >= solid::farthest || !frustum.touches(Bounds{box.low - margin, box.high + margin})) { return; }
        const float distance = box_over(tiles, 0, 3 * paint::level_height).distance_to(lens.eye);
        const int detail =
            std::bit_width(static_cast<unsigned>(std::min(distance / (finest_land_within * lens.focal_length), 99.0F)));
        pinned_.push_back(&require(tiles, std::min(detail, land_details - 1)));
        if (frustum.touches(box)) { shown_.push_back(tiles); }
    });
    const auto reach = static_cast<int>(has_props_ ? litter_reach(lens) : 0);
    for_each_point(tiles_under(MapRect::at(pixel_at({lens.eye.x, lens.eye.y}), {}).grown(reach)), [&](TilePoint tile) {
        const auto one = TileRect::at(tile, {1, 1});
        const float ground = source_.heights.bare_height_at(position_of(corner_of(tile)));
        const Bounds box = box_over(one, ground - overhang, ground + overhang);
        if (box.distance_to(lens.eye) < static_cast<float>(reach) &&
            frustum.touches(Bounds{box.low - 5.0F, box.high + 5.0F})) {
            litter_.push_back(&require(one, litter_detail));
        }
    });
}

solid::MeshDraw LandLayer::draw_of(const LandMesh& land, const LandMesh::Batch& batch) const {
    return {&land.mesh, batch.range, glm::mat4x3(1), finishes_[static_cast<std::size_t>(batch.finish)]};
}

// It sinks into the ground with distance, so it never pops.
void LandLayer::attach_litter(const Snapshot& seen, const solid::Frustum& frustum, solid::Scene& scene) const {
    const float reach = litter_reach(scene.lens);
    for (const LandMesh* land : litter_) {
        for (const LandMesh::Batch& batch : land->batches) {
            const vec3 centre = batch.range.bounds.centre();
            const float sunk = smoothstep(0.45F * reach, reach, distance(centre, scene.lens.eye));
            const TilePoint tile = tile_at(MapPosition{centre.x, centre.y});
            const bool is_overgrown =
                seen.creep.bounds().contains(tile) && !CreepNeighbours::of(seen.creep, tile).none();
            if (sunk == 1 || is_overgrown || !frustum.touches(batch.range.bounds)) { continue; }
            scene.opaque.push_back(draw_of(*land, batch));
            scene.opaque.back().transform[3].z = -sunk * batch.range.bounds.size().z;
        }
    }
}

void LandLayer::attach(const Snapshot& seen, const solid::Frustum& frustum, solid::Scene& scene) const {
    for (const LandMesh* land : pinned_) {
        for (const LandMesh::Batch& batch : land->batches) {
            if (frustum.touches(batch.range.bounds)) { scene.opaque.push_back(draw_of(*land, batch)); }
            // The shadows of the ground itself are painted on it.
            for (solid::ShadowMap& map : scene.shadows) {
                if (batch.finish >= LandFinish::rock && may_cast_into(map, batch.range.bounds)) {
                    map.casters.push_back(draw_of(*land, batch));
                }
            }
        }
    }
    attach_litter(seen, frustum, scene);
}

std::vector<solid::MeshDraw> LandLayer::ground() const {
    std::vector<solid::MeshDraw> draws;
    for (const LandMesh* land : pinned_) {
        for (const LandMesh::Batch& batch : land->batches) {
            if (batch.finish < LandFinish::rock) { draws.push_back(draw_of(*land, batch)); }
        }
    }
    return draws;
}

} // namespace craterline
