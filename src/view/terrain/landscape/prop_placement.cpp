#include "view/terrain/landscape/prop_placement.hpp"

#include "base/math/hash.hpp"

namespace craterline::paint {
namespace {

// How readily plants grow among the rocks.
constexpr std::array<float, mood_names.size()> woods_by_mood{0.7F, 0.25F, 0, 0, 0.04F, 1, 0.12F, 0.35F, 0.3F};

// The cells from ground that can be walked on that a prop needs.
constexpr float room_for_tree = 1.4F, room_for_rock = 1.9F, room_for_slab = 2.7F, room_for_crag = 4.5F;

class PropScatterer {
public:
    PropScatterer(const LandformGrid& landforms, const FloatField& heights, const FloatField& roofs, Mood mood)
        : props(landforms.size(), Material::none),
          landforms_(landforms),
          heights_(heights),
          roofs_(roofs),
          woods_(woods_by_mood[static_cast<std::size_t>(mood)]),
          is_overgrown_(mood == Mood::jungle),
          room_(distances_to(landforms, [](CellForm site) { return site.form <= Landform::ramp; })),
          taken_(landforms.size()) {}

    // Rows of pillars, each hiding the feet of the row behind, make the faces that look south.
    void plant_face(CellPoint at) {
        if (landforms_[at].form != Landform::cliff || room_[at] < room_for_rock || !is_blocked(at + CellPoint{0, 2})) {
            return;
        }
        const float fall = heights_.nearest(at - CellPoint{0, 2}) - heights_.nearest(at + CellPoint{0, 2});
        if (fall > 4) { plant(Material::pillars, at, {-2, -1, 3, 4}); }
    }

    void plant_large(CellPoint at) {
        constexpr float roof_trees = 0.12F;
        constexpr float roof_machines = 0.02F;
        constexpr float inner_trees = 0.9F;
        constexpr float outer_trees = 0.2F;
        constexpr float crags = 0.3F;
        constexpr float boulders = 0.2F;
        const CellForm site = landforms_[at];
        if (site.form == Landform::obstacle) {
            const Material material = obstacle_on(site.ground);
            if (room_[at] >= (material == Material::trees ? room_for_tree : room_for_rock)) {
                plant(material, at, {-2, -2, 3, 3});
            }
        } else if (site.form == Landform::wall) {
            if (is_overgrown_ && chance(at, 9) < roof_trees && is_roofed(at)) {
                plant(Material::trees, at, {-3, -2, 4, 3});
            }
            if (chance(at, 9) < roof_machines && is_roofed(at)) { plant(Material::machines, at, {-5, -4, 6, 5}); }
        } else if (site.form == Landform::cliff && room_[at] >= room_for_slab) {
            const bool wooded = chance(at, 7) < woods_ * (room_[at] > room_for_crag ? inner_trees : outer_trees);
            // Crags and gaps for boulders keep a wide mass of rock from looking cobbled.
            const float luck = chance(at, 14);
            if (wooded) {
                plant(Material::trees, at, {-2, -1, 3, 2});
            } else if (luck < crags && room_[at] > room_for_crag) {
                plant(Material::pillars, at, {-3, -3, 4, 4});
            } else if (luck > 1 - boulders) {
                plant(Material::boulders, at, {-2, -2, 3, 2});
            } else {
                plant(Material::slabs, at, {-3, -2, 4, 3});
            }
        }
    }

    void plant_middling(CellPoint at) {
        constexpr float on_banks = 0.12F;
        constexpr float trees = 0.22F;
        const Landform form = landforms_[at].form;
        if (room_[at] < room_for_rock ||
            (form != Landform::cliff && (form != Landform::bank || chance(at, 8) > on_banks))) {
            return;
        }
        plant(chance(at, 11) < trees * woods_ ? Material::trees : Material::boulders, at, {-2, -1, 3, 2});
    }

    void plant_small(CellPoint at) {
        constexpr float on_cliffs = 0.6F;
        constexpr float elsewhere = 0.3F;
        const Landform form = landforms_[at].form;
        if (form == Landform::wall) { return; }
        if (form == Landform::obstacle || chance(at, 10) < (form == Landform::cliff ? on_cliffs : elsewhere)) {
            plant(Material::stones, at, {-1, -1, 2, 2});
        }
    }

    // Tufts are low enough to walk through. They gather under cliffs and beside grass.
    void plant_tuft(CellPoint at) {
        constexpr float in_shelter = 0.16F;
        constexpr float on_grass = 0.012F;
        constexpr float elsewhere = 0.004F;
        const float luck = chance(at, 12);
        if (luck >= in_shelter * woods_) { return; }
        const CellForm site = landforms_[at];
        const bool fertile = site.ground == Material::dirt || site.ground == Material::rocky ||
                             site.ground == Material::ruins || site.ground == Material::grass ||
                             site.ground == Material::sand;
        if (site.form != Landform::open || !fertile || taken_[at] != 0) { return; }
        const std::uint32_t bits = hash_position(at.x, at.y, 13);
        const CellForm near =
            landforms_.nearest(at + CellPoint{static_cast<int>(bits % 9) - 4, static_cast<int>(bits / 9 % 7) - 3});
        const bool sheltered = near.form == Landform::cliff || near.form == Landform::bank ||
                               (near.ground == Material::grass && site.ground != Material::grass);
        if (sheltered || luck < (site.ground == Material::grass ? on_grass : elsewhere) * woods_) {
            props[at] = Material::tufts;
        }
    }

    void plant_litter(CellPoint at) {
        constexpr float pebbles = 0.016F;
        constexpr float fittings = 0.014F;
        const float luck = chance(at, 15);
        if (luck >= pebbles || landforms_[at].form != Landform::open || props[at] != Material::none) { return; }
        const Material ground = landforms_[at].ground;
        if (ground == Material::dirt || ground == Material::rocky || ground == Material::scrub) {
            // In drifts, with clear ground between.
            const float drift = chance({(at.x + at.y) / 24, floor_div(at.x - at.y, 24)}, 16);
            if (luck < pebbles * drift * drift) { props[at] = Material::pebbles; }
        } else if ((ground == Material::metal || ground == Material::plating) && luck < fittings &&
                   is_plate_centre(at) && is_clear(at)) {
            plant(Material::fittings, at, {-6, -4, 7, 5});
        }
    }

    static float chance(CellPoint at, std::uint32_t seed) { return unit_fraction(hash_position(at.x, at.y, seed)); }

    CellGrid<Material> props;

private:
    static Material obstacle_on(Material ground) {
        if (ground == Material::grass || ground == Material::scrub) { return Material::trees; }
        return is_paving(ground) ? Material::machines : Material::boulders;
    }

    bool is_blocked(CellPoint at) const { return room_.nearest(at) > 0; }

    // Of the diamonds, a tile wide, that decks are plated in.
    static bool is_plate_centre(CellPoint at) { return at.x % 2 == 0 && (at.x / 2 + at.y) % 2 == 1; }

    bool is_clear(CellPoint at) const {
        return std::ranges::all_of(std::array<CellPoint, 4>{{{-4, 0}, {4, 0}, {0, -3}, {0, 3}}}, [&](CellPoint way) {
            const CellForm near = landforms_.nearest(at + way);
            return near.form == Landform::open && near.ground == landforms_[at].ground;
        });
    }

    bool is_roofed(CellPoint at) const {
        constexpr float nearly_whole = 0.9F;
        return std::ranges::all_of(std::array<CellPoint, 4>{{{-3, 0}, {3, 0}, {0, -2}, {0, 2}}},
                                   [&](CellPoint way) { return roofs_.nearest(at + way) > nearly_whole; });
    }

    // No other prop may stand on `claim`, which is relative to `at`.
    void plant(Material material, CellPoint at, Rect<Cells> claim) {
        if (taken_[at] != 0) { return; }
        props[at] = material;
        for_each_point(claim.moved(at).clipped(taken_.bounds()), [&](CellPoint near) { taken_[near] = 1; });
    }

    const LandformGrid& landforms_;
    const FloatField& heights_;
    const FloatField& roofs_;
    float woods_;
    bool is_overgrown_; // trees stand on its walls
    FloatField room_;   // cells to the nearest that can be walked on
    CellGrid<std::uint8_t> taken_;
};

} // namespace

// Dart throwing: each prop claims the cells around it, and the largest kinds go first. The constants of each `plant_`
// function are the shares of cells that get that prop.
CellGrid<Material> place_props(const LandformGrid& landforms, const FloatField& heights, const FloatField& roofs,
                               Mood mood) {
    // Visiting the cells in a few scattered rounds keeps the props out of rows.
    std::array<std::vector<CellPoint>, 4> rounds;
    for_each_point(landforms.bounds(), [&](CellPoint at) {
        const Landform form = landforms[at].form;
        if (form > Landform::ramp && form != Landform::liquid) {
            rounds[hash_position(at.x, at.y, 6) % rounds.size()].push_back(at);
        }
    });
    PropScatterer scatterer(landforms, heights, roofs, mood);
    for (const auto plant : {&PropScatterer::plant_face, &PropScatterer::plant_large, &PropScatterer::plant_middling,
                             &PropScatterer::plant_small}) {
        for (const auto& round : rounds) {
            for (const CellPoint at : round) { (scatterer.*plant)(at); }
        }
    }
    for_each_point(landforms.bounds(), [&](CellPoint at) {
        scatterer.plant_tuft(at);
        scatterer.plant_litter(at);
    });
    return std::move(scatterer.props);
}

} // namespace craterline::paint
