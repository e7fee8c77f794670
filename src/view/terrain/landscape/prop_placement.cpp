#include "view/terrain/landscape/prop_placement.hpp"

#include "base/math/hash.hpp"

namespace craterline::paint {
namespace {

// How readily plants grow among the rocks.
constexpr std::array<float, mood_names.size()> woods_by_mood{0.7F, 0.25F, 0, 0, 0.04F, 1, 0.12F, 0.35F, 0.3F};

class Planter {
public:
    Planter(const Survey& survey, const Field& heights, const Field& roofs, Mood mood)
        : props(survey.size(), Look::none),
          survey_(survey),
          heights_(heights),
          roofs_(roofs),
          woods_(woods_by_mood[static_cast<std::size_t>(mood)]),
          is_overgrown_(mood == Mood::jungle),
          room_(distances_to(survey, [](Site site) { return site.form <= Form::ramp; })),
          taken_(survey.size()) {}

    // Rows of pillars, each hiding the feet of the row behind, make the faces that look south.
    void plant_face(CellPoint at) {
        if (survey_[at].form != Form::cliff || room_[at] < 1.9F || !is_blocked(at + CellPoint{0, 2})) { return; }
        const float fall = heights_.nearest(at - CellPoint{0, 2}) - heights_.nearest(at + CellPoint{0, 2});
        if (fall > 4) { plant(Look::pillars, at, {-2, -1, 3, 4}); }
    }

    void plant_large(CellPoint at) {
        const Site site = survey_[at];
        if (site.form == Form::obstacle) {
            const Look look = obstacle_on(site.ground);
            if (room_[at] >= (look == Look::trees ? 1.4F : 1.9F)) { plant(look, at, {-2, -2, 3, 3}); }
        } else if (site.form == Form::wall) {
            if (is_overgrown_ && chance(at, 9) < 0.12F && is_roofed(at)) { plant(Look::trees, at, {-3, -2, 4, 3}); }
            if (chance(at, 9) < 0.02F && is_roofed(at)) { plant(Look::machines, at, {-5, -4, 6, 5}); }
        } else if (site.form == Form::cliff && room_[at] >= 2.7F) {
            const bool wooded = chance(at, 7) < woods_ * (room_[at] > 4.5F ? 0.9F : 0.2F);
            // Crags and gaps for boulders keep a wide mass of rock from looking cobbled.
            const float luck = chance(at, 14);
            if (wooded) {
                plant(Look::trees, at, {-2, -1, 3, 2});
            } else if (luck < 0.3F && room_[at] > 4.5F) {
                plant(Look::pillars, at, {-3, -3, 4, 4});
            } else if (luck > 0.8F) {
                plant(Look::boulders, at, {-2, -2, 3, 2});
            } else {
                plant(Look::slabs, at, {-3, -2, 4, 3});
            }
        }
    }

    void plant_middling(CellPoint at) {
        const Form form = survey_[at].form;
        if (room_[at] < 1.9F || (form != Form::cliff && (form != Form::bank || chance(at, 8) > 0.12F))) { return; }
        plant(chance(at, 11) < 0.22F * woods_ ? Look::trees : Look::boulders, at, {-2, -1, 3, 2});
    }

    void plant_small(CellPoint at) {
        const Form form = survey_[at].form;
        if (form == Form::wall) { return; }
        if (form == Form::obstacle || chance(at, 10) < (form == Form::cliff ? 0.6F : 0.3F)) {
            plant(Look::stones, at, {-1, -1, 2, 2});
        }
    }

    // Tufts are low enough to walk through. They gather under cliffs and beside grass.
    void plant_tuft(CellPoint at) {
        const float luck = chance(at, 12);
        if (luck >= 0.16F * woods_) { return; }
        const Site site = survey_[at];
        const bool fertile = site.ground == Look::dirt || site.ground == Look::rocky || site.ground == Look::ruins ||
                             site.ground == Look::grass || site.ground == Look::sand;
        if (site.form != Form::open || !fertile || taken_[at] != 0) { return; }
        const std::uint32_t bits = hash_position(at.x, at.y, 13);
        const Site near =
            survey_.nearest(at + CellPoint{static_cast<int>(bits % 9) - 4, static_cast<int>(bits / 9 % 7) - 3});
        const bool sheltered = near.form == Form::cliff || near.form == Form::bank ||
                               (near.ground == Look::grass && site.ground != Look::grass);
        if (sheltered || luck < (site.ground == Look::grass ? 0.012F : 0.004F) * woods_) { props[at] = Look::tufts; }
    }

    void plant_litter(CellPoint at) {
        const float luck = chance(at, 15);
        if (luck >= 0.016F || survey_[at].form != Form::open || props[at] != Look::none) { return; }
        const Look ground = survey_[at].ground;
        if (ground == Look::dirt || ground == Look::rocky || ground == Look::scrub) {
            // In drifts, with clear ground between.
            const float drift = chance({(at.x + at.y) / 24, floor_div(at.x - at.y, 24)}, 16);
            if (luck < 0.016F * drift * drift) { props[at] = Look::pebbles; }
        } else if ((ground == Look::metal || ground == Look::plating) && luck < 0.014F && is_plate_centre(at) &&
                   is_clear(at)) {
            plant(Look::fittings, at, {-6, -4, 7, 5});
        }
    }

    static float chance(CellPoint at, std::uint32_t seed) { return unit_fraction(hash_position(at.x, at.y, seed)); }

    CellGrid<Look> props;

private:
    static Look obstacle_on(Look ground) {
        if (ground == Look::grass || ground == Look::scrub) { return Look::trees; }
        return is_paving(ground) ? Look::machines : Look::boulders;
    }

    bool is_blocked(CellPoint at) const { return room_.nearest(at) > 0; }

    // Of the diamonds, a tile wide, that decks are plated in.
    static bool is_plate_centre(CellPoint at) { return at.x % 2 == 0 && (at.x / 2 + at.y) % 2 == 1; }

    bool is_clear(CellPoint at) const {
        return std::ranges::all_of(std::array<CellPoint, 4>{{{-4, 0}, {4, 0}, {0, -3}, {0, 3}}}, [&](CellPoint way) {
            const Site near = survey_.nearest(at + way);
            return near.form == Form::open && near.ground == survey_[at].ground;
        });
    }

    bool is_roofed(CellPoint at) const {
        return std::ranges::all_of(std::array<CellPoint, 4>{{{-3, 0}, {3, 0}, {0, -2}, {0, 2}}},
                                   [&](CellPoint way) { return roofs_.nearest(at + way) > 0.9F; });
    }

    // No other prop may stand on `claim`, which is relative to `at`.
    void plant(Look look, CellPoint at, Rect<Cells> claim) {
        if (taken_[at] != 0) { return; }
        props[at] = look;
        for_each_point(claim.moved(at).clipped(taken_.bounds()), [&](CellPoint near) { taken_[near] = 1; });
    }

    const Survey& survey_;
    const Field& heights_;
    const Field& roofs_;
    float woods_;
    bool is_overgrown_; // trees stand on its walls
    Field room_;        // cells to the nearest that can be walked on
    CellGrid<std::uint8_t> taken_;
};

} // namespace

CellGrid<Look> place_props(const Survey& survey, const Field& heights, const Field& roofs, Mood mood) {
    // Visiting the cells in a few scattered rounds keeps the props out of rows.
    std::array<std::vector<CellPoint>, 4> rounds;
    for_each_point(survey.bounds(), [&](CellPoint at) {
        const Form form = survey[at].form;
        if (form > Form::ramp && form != Form::liquid) {
            rounds[hash_position(at.x, at.y, 6) % rounds.size()].push_back(at);
        }
    });
    Planter planter(survey, heights, roofs, mood);
    for (const auto plant :
         {&Planter::plant_face, &Planter::plant_large, &Planter::plant_middling, &Planter::plant_small}) {
        for (const auto& round : rounds) {
            for (const CellPoint at : round) { (planter.*plant)(at); }
        }
    }
    for_each_point(survey.bounds(), [&](CellPoint at) {
        planter.plant_tuft(at);
        planter.plant_litter(at);
    });
    return std::move(planter.props);
}

} // namespace craterline::paint
