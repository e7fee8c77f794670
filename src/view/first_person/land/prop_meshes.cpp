// Lengths here are map pixels, and the numbers are the look, set by eye.
#include "view/first_person/land/prop_meshes.hpp"

#include "base/math/dice.hpp"
#include "base/math/noise_volume.hpp"

namespace craterline {
namespace {

using paint::Material;
using Facet = std::array<vec3, 3>;

// An icosahedron, with each face split in four up to twice.
const std::vector<Facet>& unit_sphere(int splits) {
    static const auto spheres = [] {
        std::array<std::vector<Facet>, 3> all;
        const auto on_ring = [](int i) {
            const float angle = static_cast<float>(i % 10) * pi / 5;
            return normalize(vec3(std::cos(angle), std::sin(angle), i % 2 == 0 ? 0.5F : -0.5F));
        };
        for (int i = 0; i < 10; i += 2) {
            all[0].insert(all[0].end(), {{vec3(0, 0, 1), on_ring(i), on_ring(i + 2)},
                                         {on_ring(i), on_ring(i + 1), on_ring(i + 2)},
                                         {on_ring(i + 2), on_ring(i + 1), on_ring(i + 3)},
                                         {vec3(0, 0, -1), on_ring(i + 3), on_ring(i + 1)}});
        }
        for (std::size_t level = 1; level < all.size(); ++level) {
            for (const auto& [a, b, c] : all[level - 1]) {
                const Facet inner{normalize(a + b), normalize(b + c), normalize(c + a)};
                all[level].insert(all[level].end(),
                                  {{a, inner[0], inner[2]}, {inner[0], b, inner[1]}, {inner[2], inner[1], c}, inner});
            }
        }
        return all;
    }();
    return spheres[splits];
}

solid::Vertex prop_vertex(vec3 at, vec3 normal, float brightness, float accent = 0, float ground_share = 0) {
    return {at, solid::packed_normal(normal, ground_share), {}, solid::packed_color(vec3(brightness / 2), accent)};
}

class PropMesher {
public:
    PropMesher(const LandSource& land, int detail, LandMeshBuilder& out) : land_(land), detail_(detail), out_(out) {}

    void add(Material material, CellPoint cell) {
        const auto pick = [&](std::uint32_t seed) { return unit_fraction(hash_position(cell.x, cell.y, seed)); };
        const MapPosition at{(static_cast<float>(cell.x) + pick(1)) * cell_side,
                             (static_cast<float>(cell.y) + pick(2)) * cell_side};
        const vec3 foot(at.x, at.y, land_.heights.bare_height_at(at));
        Dice dice(hash_position(cell.x, cell.y, 3));
        const float size = dice.between(0.8F, 1.2F);
        switch (material) {
            case Material::stones:
                if (detail_ < 3) { add_rock(foot, vec3(6, 5, 4.2F) * size, dice); }
                break;
            case Material::boulders: add_rock(foot + vec3(0, 0, 1), vec3(14, 11, 12) * size, dice); break;
            case Material::slabs: add_rock(foot + vec3(0, 0, 1), vec3(22, 16, 11) * size, dice); break;
            case Material::pillars: add_rock(foot, vec3(15, 13, 21) * size, dice); break;
            case Material::trees: add_tree(foot, size, dice); break;
            default: add_machine(foot, dice);
        }
    }

    void add_parapet(CellPoint cell) {
        const MapPosition at{(static_cast<float>(cell.x) + 0.5F) * cell_side,
                             (static_cast<float>(cell.y) + 0.5F) * cell_side};
        const float deck = static_cast<float>(land_.terrain.cells[cell].level) * paint::level_height;
        const float height = (cell.x + cell.y) % 4 == 0 ? 8 : 4.5F;
        add_box(LandFinish::wall, {at.x, at.y, deck - 12}, {cell_side, cell_side, 12 + height}, 0);
    }

private:
    int splits_for(float radius) const {
        const float on_screen = radius / static_cast<float>(1 << detail_);
        return on_screen > 11 ? 2 : static_cast<int>(on_screen > 2.2F);
    }

    // A ball that planes have been chiselled off, whose lower half goes straight down into the slope that it is on.
    void add_rock(vec3 centre, vec3 radii, Dice& dice) {
        std::array<vec4, 9> cuts{};
        for (float turn = 0; vec4 & cut : cuts) {
            const MapPosition way = way_of((turn += 90) * 0.97F + dice.between(-28, 28));
            cut = {unit(vec3(way.x, way.y, turn > 450 ? dice.between(0.4F, 1.1F) : dice.between(0, 0.3F))),
                   dice.between(0.52F, 0.7F)};
        }
        cuts.back() = {unit(vec3(dice.in_disc() * 0.45F, 1)), 0.6F};
        const mat3 shape(rotation({dice.between(-7, 7), dice.between(-7, 7), dice.between(0, 360)}) *
                         scaling(radii * 1.45F));
        const float brightness = dice.between(0.82F, 1.12F);
        float lowest = centre.z;
        for (int side = 0; side < 6; ++side) {
            lowest = std::min(
                lowest, land_.heights.bare_height_at(MapPosition{centre.x, centre.y} +
                                                     way_of(60.0F * static_cast<float>(side)) * (1.1F * radii.x)));
        }
        const float depth = 0.3F + (centre.z - lowest) / (1.45F * radii.z);
        const auto surface = [&](vec3 way) {
            const float below = std::clamp(2.3F * way.z, -1.0F, 0.0F);
            if (below < 0) { way = {unit(vec2(way)), 0}; }
            float radius = 1;
            for (const vec4 cut : cuts) { radius = std::min(radius, cut.w / std::max(dot(way, vec3(cut)), 0.01F)); }
            return shape * (way * (radius * (1 - 0.15F * below)) + vec3(0, 0, below * depth));
        };
        for (const Facet& facet : unit_sphere(splits_for(std::max(radii.x, radii.z)))) {
            if (std::min({facet[0].z, facet[1].z, facet[2].z}) < -0.9F) { continue; }
            const Facet own{surface(facet[0]), surface(facet[1]), surface(facet[2])};
            const vec3 normal = unit(cross(own[1] - own[0], own[2] - own[0]));
            const auto vertex = [&](int i) {
                return prop_vertex(centre + own[i], unit(normal + 0.2F * unit(own[i])),
                                   brightness * mix(0.68F, 1.05F, saturate(0.45F + 0.8F * own[i].z / radii.z)));
            };
            out_.add_textured_face(LandFinish::rock, {vertex(0), vertex(1), vertex(2)});
        }
    }

    void add_foliage(vec3 centre, vec3 radii, vec3 crown, int splits, Dice& dice) {
        const vec3 seed = dice.roll3() * 16.0F;
        const float accent = dice.between(-0.2F, 0.5F);
        for (const Facet& facet : unit_sphere(splits)) {
            const auto vertex = [&](int i) {
                const float swell = volume_noise(facet[i] * 2.6F + seed).w;
                const vec3 at = centre + facet[i] * radii * (1 + 0.2F * swell);
                const vec3 normal = unit(facet[i] + unit(at - crown));
                return prop_vertex(at, normal, (0.86F + 0.2F * normal.z) * (1 + 0.12F * swell),
                                   accent + 0.3F * normal.z);
            };
            out_.add_textured_face(LandFinish::leaves, {vertex(0), vertex(1), vertex(2)});
        }
    }

    // `sides` flats, from one radius to another.
    void add_frustum(LandFinish finish, vec3 foot, vec3 top, vec2 radii, int sides, float turn) {
        const auto vertex = [&](int side, bool is_top) {
            const float angle = turn + 2 * pi * static_cast<float>(side % sides) / static_cast<float>(sides);
            const vec3 way(std::cos(angle), std::sin(angle), 0);
            return prop_vertex(is_top ? top + way * radii.y : foot + way * radii.x,
                               unit(way * (top.z - foot.z) + vec3(0, 0, radii.x - radii.y)), is_top ? 0.75F : 1);
        };
        for (int side = 0; side < sides; ++side) {
            out_.add_textured_face(finish, {vertex(side, false), vertex(side + 1, false), vertex(side + 1, true)});
            if (radii.y > 0) {
                out_.add_textured_face(finish, {vertex(side, false), vertex(side + 1, true), vertex(side, true)});
            }
        }
    }

    void add_tree(vec3 foot, float size, Dice& dice) {
        const vec3 crown = foot + vec3(dice.in_disc() * 3.0F, dice.between(27, 36) * size);
        add_frustum(LandFinish::bark, foot - vec3(0, 0, 5), crown, vec2(2.8F, 1.2F) * size, detail_ < 2 ? 6 : 3,
                    dice.roll());
        if (land_.terrain.mood == Mood::ice) {
            for (int tier = 0; tier < 4; ++tier) {
                const vec3 skirt = mix(foot, crown, 0.3F + 0.3F * static_cast<float>(tier));
                add_frustum(LandFinish::leaves, skirt, skirt + vec3(0, 0, 18 * size),
                            {(15 - 3 * static_cast<float>(tier)) * size, 0}, detail_ < 3 ? 9 : 5, dice.roll());
            }
            return;
        }
        add_foliage(crown, vec3(12, 12, 12) * size * (detail_ < 4 ? 1 : 1.35F), crown, detail_ < 3 ? 1 : 0, dice);
        for (int bough = 0; bough < 5 && detail_ < 4; ++bough) {
            const MapPosition way = way_of(72 * static_cast<float>(bough) + dice.between(0, 50));
            const vec3 offset(way.x * 10, way.y * 10, dice.between(-8, 5));
            add_foliage(crown + offset * size, vec3(8.5F, 8.5F, 7) * size, crown, detail_ < 2 ? 1 : 0, dice);
        }
    }

    void add_box(LandFinish finish, vec3 foot, vec3 size, float degrees) {
        const mat4 place = translation(foot) * rotation({0, 0, degrees}) * scaling(size);
        for (int side = 0; side < 5; ++side) {
            const mat4 turn = side < 4 ? rotation({90, 0, 90 * side}) : mat4(1);
            const vec3 normal = unit(mat3(place) * vec3(turn[2]));
            const auto vertex = [&](float x, float y) {
                const vec3 local = transformed(turn, {x, y, 0.5F}) + vec3(0, 0, 0.5F);
                return prop_vertex(transformed(place, local), normal, mix(0.7F, 1.05F, local.z));
            };
            out_.add_textured_face(finish, {vertex(-0.5F, -0.5F), vertex(0.5F, -0.5F), vertex(0.5F, 0.5F)});
            out_.add_textured_face(finish, {vertex(-0.5F, -0.5F), vertex(0.5F, 0.5F), vertex(-0.5F, 0.5F)});
        }
    }

    void add_machine(vec3 foot, Dice& dice) {
        const float degrees = land_.landscape.isometric ? 45 : 0;
        const vec3 size(dice.between(16, 26), dice.between(16, 26), dice.between(11, 18));
        add_box(LandFinish::machine, foot - vec3(0, 0, 3), size, degrees);
        const vec3 top = foot + vec3(dice.in_disc() * 4.0F, size.z - 3);
        add_box(LandFinish::machine, top, size * vec3(0.5F, 0.4F, 0.35F), degrees);
        if (detail_ < 3) {
            add_frustum(LandFinish::machine, top, top + vec3(0, 0, dice.between(9, 22)), {2, 1.6F}, 6, 0);
        }
    }

    const LandSource& land_;
    int detail_;
    LandMeshBuilder& out_;
};

bool is_parapet(const paint::Landscape& landscape, CellPoint cell) {
    return landscape.ground[cell] == Material::bridge && landscape.liquid[cell] == Material::none &&
           std::ranges::any_of(std::array<CellPoint, 4>{{{0, 1}, {1, 0}, {-1, 0}, {0, -1}}},
                               [&](CellPoint way) { return landscape.liquid.nearest(cell + way) != Material::none; });
}

bool is_scarred(const HeightField& heights, MapPosition at) {
    return std::ranges::any_of(records_of(heights.scars()[tile_at(at)]), [&](const auto& record) {
        return length_of(at - position_of(record->scar.at)) < 1.3F * static_cast<float>(record->scar.radius);
    });
}

void add_tuft(vec3 foot, float height, bool is_green, Dice& dice, LandMeshBuilder& out) {
    constexpr int blades = 4;
    for (int blade = 0; blade < blades; ++blade) {
        const vec2 way = dice.direction();
        const vec3 root = foot + vec3(way * dice.between(0.1F, 1.1F), -0.2F);
        const vec3 across(dice.direction() * 0.3F, 0);
        const vec3 tip = root + vec3(way * dice.between(0.1F, 0.55F), dice.between(0.6F, 1)) * height;
        const float share = is_green ? 0.35F : 1;
        const auto corner = [&](vec3 at, float brightness) {
            return out.add_vertex(LandFinish::litter, prop_vertex(at, {0, 0, 1}, brightness, 0, share));
        };
        out.add_face(LandFinish::litter, {corner(root - across, 0.85F), corner(root + across, 0.85F),
                                          corner(tip, dice.between(1.2F, 1.6F))});
    }
}

void add_pebble(vec3 foot, Dice& dice, LandMeshBuilder& out) {
    constexpr int sides = 5;
    const float size = dice.between(0.45F, 1.3F);
    const auto corner = [&](vec3 way, float brightness) {
        return out.add_vertex(LandFinish::rock,
                              prop_vertex(foot + way * size, unit(way + vec3(0, 0, 0.3F)), brightness, 0, 0.3F));
    };
    const std::uint32_t top = corner({dice.in_disc() * 0.4F, 0.7F}, 1.1F);
    for (int side = 0; side < sides; ++side) {
        const MapPosition way = way_of(360.0F / sides * static_cast<float>(side)) * dice.between(0.8F, 1.4F);
        corner({way.x, way.y, -0.15F}, 0.8F);
        out.add_face(LandFinish::rock, {top, top + 1 + side, top + 1 + (side + 1) % sides});
    }
}

} // namespace

void add_props(const LandSource& land, MapPoint corner, int detail, LandMeshBuilder& out) {
    PropMesher mesher(land, detail, out);
    const auto cells = Rect<Cells>::at(cell_at(corner), {chunk_side / cell_side, chunk_side / cell_side});
    for_each_point(cells, [&](CellPoint cell) {
        const CellPoint source = mirrored_into(cell, land.landscape.props.size());
        const Material material = land.landscape.props[source];
        const bool has_parapet = source == cell && detail < land_details - 1 && is_parapet(land.landscape, cell);
        if ((!paint::is_solid(material) && !has_parapet) ||
            !land.heights.is_explored({source.x / cells_per_tile, source.y / cells_per_tile})) {
            return;
        }
        has_parapet ? mesher.add_parapet(cell) : mesher.add(material, cell);
    });
}

void add_litter(const LandSource& land, TilePoint tile, LandMeshBuilder& out) {
    constexpr int tries = 26;
    const paint::Landscape& landscape = land.landscape;
    if (!land.heights.is_explored(tile)) { return; }
    for (int attempt = 0; attempt < tries; ++attempt) {
        Dice dice(hash_position(tile.x, tile.y, attempt));
        const vec2 within = dice.in_square(tile_side);
        const MapPosition at = position_of(corner_of(tile)) + MapPosition{within.x, within.y};
        const CellPoint cell = mirrored_into(cell_at(pixel_at(at)), landscape.ground.size());
        if (!land.terrain.cells[cell].walkable || landscape.shore.nearest(cell) > 100 || is_scarred(land.heights, at)) {
            continue;
        }
        const Material ground = landscape.ground[cell];
        const vec3 foot(at.x, at.y, land.heights.height_at(at));
        if (landscape.props[cell] == Material::tufts) {
            for (int i = 0; i < 3; ++i) { add_tuft(foot, tallest_litter, true, dice, out); }
        } else if (ground == Material::grass || (ground == Material::scrub && dice.chance(0.5F))) {
            add_tuft(foot, dice.between(2, 4.2F), false, dice, out);
        } else if ((ground == Material::dirt && dice.chance(0.1F)) ||
                   (ground == Material::rocky && dice.chance(0.3F))) {
            add_pebble(foot, dice, out);
        }
    }
}

} // namespace craterline
