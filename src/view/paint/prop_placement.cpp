#include "view/paint/prop_placement.hpp"

#include "base/hash.hpp"

namespace craterline::paint {
namespace {

class Planter {
public:
    Planter(const Survey& survey, const Field& heights, const Shares& wall_top)
        : props(survey.size(), Look::none),
          survey_(survey),
          heights_(heights),
          wall_top_(wall_top),
          room_(distances_to(survey, [](Site site) { return site.form <= Form::ramp; })),
          taken_(survey.size()) {}

    // Rows of pillars, each hiding the feet of the row behind, make the faces that look south.
    void plant_face(CellPoint at) {
        if (survey_[at].form != Form::cliff || room_[at] < 1.9F || !is_blocked(at + CellPoint{0, 2})) { return; }
        const float fall = heights_.nearest(at - CellPoint{0, 2}) - heights_.nearest(at + CellPoint{0, 2});
        if (fall > 7) { plant(Look::pillars, at, {-1, -2, 2, 3}); }
    }

    void plant_large(CellPoint at) {
        const Site site = survey_[at];
        if (site.form == Form::obstacle) {
            const Look look = obstacle_on(site.ground);
            if (room_[at] >= (look == Look::trees ? 1.4F : 1.9F)) { plant(look, at, {-2, -2, 3, 3}); }
        } else if (site.form == Form::cliff && room_[at] >= 1.9F) {
            const bool wooded = obstacle_on(site.ground) == Look::trees && chance(at, 7) < 0.22F;
            plant(wooded ? Look::trees : Look::boulders, at, {-2, -1, 3, 2});
        } else if (site.form == Form::bank && room_[at] >= 1.9F && chance(at, 8) < 0.3F) {
            plant(Look::boulders, at, {-2, -1, 3, 2});
        } else if (site.form == Form::wall && chance(at, 9) < 0.05F && is_roofed(at)) {
            plant(Look::machines, at, {-5, -4, 6, 5});
        }
    }

    void plant_small(CellPoint at) {
        const Form form = survey_[at].form;
        if (form == Form::obstacle || (form != Form::wall && chance(at, 10) < 0.5F)) {
            plant(Look::stones, at, {-1, -1, 2, 2});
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

    bool is_roofed(CellPoint at) const {
        return std::ranges::all_of(std::array<CellPoint, 4>{{{-3, 0}, {3, 0}, {0, -2}, {0, 2}}},
                                   [&](CellPoint way) { return wall_top_.nearest(at + way) > 200; });
    }

    // No other prop may stand on `claim`, which is relative to `at`.
    void plant(Look look, CellPoint at, Rect<Cells> claim) {
        if (taken_[at] != 0) { return; }
        props[at] = look;
        for_each_point(claim.moved(at).clipped(taken_.bounds()), [&](CellPoint near) { taken_[near] = 1; });
    }

    const Survey& survey_;
    const Field& heights_;
    const Shares& wall_top_;
    Field room_; // cells to the nearest that can be walked on
    CellGrid<std::uint8_t> taken_;
};

} // namespace

CellGrid<Look> place_props(const Survey& survey, const Field& heights, const Shares& wall_top) {
    // Visiting the cells in a few scattered rounds keeps the props out of rows.
    std::array<std::vector<CellPoint>, 4> rounds;
    for_each_point(survey.bounds(), [&](CellPoint at) {
        const Form form = survey[at].form;
        if (form > Form::ramp && form != Form::liquid) {
            rounds[hash_position(at.x, at.y, 6) % rounds.size()].push_back(at);
        }
    });
    Planter planter(survey, heights, wall_top);
    for (const auto plant : {&Planter::plant_face, &Planter::plant_large, &Planter::plant_small}) {
        for (const auto& round : rounds) {
            for (const CellPoint at : round) { (planter.*plant)(at); }
        }
    }
    return std::move(planter.props);
}

} // namespace craterline::paint
