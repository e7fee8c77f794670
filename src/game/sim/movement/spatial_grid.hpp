#pragma once

#include <numeric>

#include "base/grid.hpp"
#include "game/sim/state.hpp"

namespace craterline::sim {

// Finds entities by place, as they were when it was filled.
class SpatialGrid {
public:
    struct Member {
        Spot at;
        std::int32_t index; // in the list that it was filled from
    };
    static constexpr PlayerMask neutrals = PlayerMask{1} << most_sides;

    explicit SpatialGrid(Size tiles)
        : owners_({tiles.width / 2 + 1, tiles.height / 2 + 1}), starts_(owners_.size().area() + 1) {}

    void fill(std::span<const Entity> entities) {
        std::ranges::fill(starts_, 0);
        std::ranges::fill(owners_.values(), 0);
        for (const Entity& entity : entities) {
            ++starts_[owners_.index_of(bin_of(entity.at))];
            owners_[bin_of(entity.at)] |= entity.owner == neutral ? neutrals : mask_of(entity.owner);
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        members_.resize(entities.size());
        for (auto i = static_cast<std::int32_t>(entities.size()); i-- > 0;) {
            members_[--starts_[owners_.index_of(bin_of(entities[i].at))]] = {entities[i].at, i};
        }
    }

    // In a fixed order. It may leave out, but need not, those whose owner is not among `owners`.
    template <class Visit>
    void for_each_near(Spot at, int reach, Visit visit, PlayerMask owners = everyone) const {
        const Point<Bins> from = bin_of(at - Spot{reach, reach});
        const Point<Bins> to = bin_of(at + Spot{reach, reach});
        for_each_point(Rect<Bins>{from.x, from.y, to.x + 1, to.y + 1}.clipped(owners_.bounds()), [&](Point<Bins> bin) {
            if ((owners_[bin] & owners) == 0) { return; }
            for (std::int32_t i = starts_[owners_.index_of(bin)], end = starts_[owners_.index_of(bin) + 1]; i < end;
                 ++i) {
                if (within(members_[i].at - at, reach)) { visit(members_[i]); }
            }
        });
    }

private:
    struct Bins; // 64 map pixels a side
    static Point<Bins> bin_of(Spot at) { return {at.x >> 14, at.y >> 14}; }

    Grid<std::uint8_t, Bins> owners_;
    std::vector<std::int32_t> starts_;
    std::vector<Member> members_;
};

} // namespace craterline::sim
