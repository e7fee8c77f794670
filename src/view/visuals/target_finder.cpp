#include "view/visuals/target_finder.hpp"

#include <bit>
#include <numeric>
#include <ranges>

namespace craterline {
namespace {

constexpr int square_shift = 6; // so 64 map pixels a side
constexpr float widest_radius = 64;
constexpr float least_cosine = 0.75F, widest_sine = 0.662F, true_cosine = 0.99F;
constexpr float cost_of_turning = 30;

float radius_of(const SeenUnit& unit) {
    return std::min(static_cast<float>(unit.type->size.width + unit.type->size.height) / 4, widest_radius);
}

} // namespace

// What is beyond the grid counts as on its edge.
TilePoint TargetFinder::square_at(MapPoint at) const {
    return {std::clamp((at.x >> square_shift) - squares_.left, 0, squares_.width() - 1),
            std::clamp((at.y >> square_shift) - squares_.top, 0, squares_.height() - 1)};
}

TargetFinder::TargetFinder(const Snapshot& seen) : seen_(seen) {
    std::vector<Target> all;
    all.reserve(seen.units.size());
    const MapRect map = MapRect::of(seen.terrain->pixels());
    MapRect around{map.right, map.bottom, 0, 0};
    for (const SeenUnit& unit : seen.units) {
        if (unit.presence != Presence::plain || unit.owner == neutral || unit.type->spell) { continue; }
        all.emplace_back() = {unit.stance.at, radius_of(unit), static_cast<std::uint32_t>(&unit - seen.units.data()),
                              static_cast<std::uint32_t>(unit.owner + (unit.flying ? limits::players : 0))};
        around = around.joined(MapRect::at(pixel_at(unit.stance.at), {}));
        widest_ = std::max(widest_, radius_of(unit));
        bulk_ =
            std::max(bulk_, std::max(unit.type->size.width, unit.type->size.height) + static_cast<int>(unit.stance.z));
    }
    around = all.empty() ? MapRect() : around.clipped(map);
    squares_ = {around.left >> square_shift, around.top >> square_shift, (around.right >> square_shift) + 1,
                (around.bottom >> square_shift) + 1};

    // A counting sort.
    const auto index_of = [&](const Target& target) {
        const TilePoint square = square_at(pixel_at(target.at));
        return square.y * squares_.width() + square.x;
    };
    starts_.resize(squares_.size().area() + 1);
    for (const Target& target : all) { ++starts_[index_of(target)]; }
    const bool is_crowded = std::ranges::max(starts_) > 64;
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    targets_.resize(all.size());
    for (const Target& target : std::views::reverse(all)) { targets_[--starts_[index_of(target)]] = target; }
    if (is_crowded) { thin_crowds(); }
}

// Of a heap any will do, and without this each attacker would look through it all.
void TargetFinder::thin_crowds() {
    constexpr int most_alike = 32;
    std::uint32_t kept = 0;
    for (std::size_t square = 0; square + 1 < starts_.size(); ++square) {
        std::array<int, std::size_t{2} * limits::players> alike{};
        for (std::uint32_t i = std::exchange(starts_[square], kept); i < starts_[square + 1]; ++i) {
            if (alike[targets_[i].kind]++ < most_alike) { targets_[kept++] = targets_[i]; }
        }
    }
    starts_.back() = kept;
}

float TargetFinder::reach_of(const SeenUnit& attacker, const Staging& weapon) const {
    return weapon.range + radius_of(attacker) + widest_;
}

MapRect TargetFinder::field_of(const SeenUnit& attacker, MapPosition aim, const Staging& weapon) const {
    const float reach = reach_of(attacker, weapon);
    // How far the field goes along an axis, given the aim's cosine and sine from that. A building need not turn to
    // fire.
    const auto along = [&](float cosine, float sine) {
        const bool holds_axis = cosine >= least_cosine || attacker.type->building;
        return 2 + static_cast<int>(
                       reach * (holds_axis ? 1 : std::max(cosine * least_cosine + std::abs(sine) * widest_sine, 0.0F)));
    };
    const MapPoint at = pixel_at(attacker.stance.at);
    return {at.x - along(-aim.x, aim.y), at.y - along(-aim.y, aim.x), at.x + along(aim.x, aim.y),
            at.y + along(aim.y, aim.x)};
}

const SeenUnit* TargetFinder::target_of(const SeenUnit& attacker, MapPosition aim, const Staging& weapon,
                                        bool aims_true) const {
    const float reach = weapon.range + radius_of(attacker);
    const std::uint64_t enemies = ~mask_of(attacker.owner) & everyone;
    const std::uint64_t wanted = (weapon.targets == Targets::air ? 0 : enemies) |
                                 (weapon.targets == Targets::ground ? 0 : enemies << limits::players);
    const float usual_cosine = attacker.type->building ? -2 : least_cosine;
    const float needed_cosine = aims_true ? true_cosine : usual_cosine;
    const MapRect field = field_of(attacker, aim, weapon);
    const TilePoint first = square_at(field.corner());
    const TilePoint last = square_at({field.right, field.bottom});

    // The cost's bits above the index, so that the least is the best, and ties go by id. It is found without a branch.
    std::uint64_t best = UINT64_MAX;
    for (int row = first.y; row <= last.y; ++row) {
        const std::uint32_t* const starts = &starts_[static_cast<std::size_t>(row) * squares_.width()];
        for (const Target& target : std::span(targets_).first(starts[last.x + 1]).subspan(starts[first.x])) {
            const MapPosition way = target.at - attacker.stance.at;
            const float distance = std::sqrt(way.x * way.x + way.y * way.y + 1e-6F);
            const float ahead = way.x * aim.x + way.y * aim.y;
            const float astray = distance - ahead;
            const float most_astray = (1 - least_cosine) * distance;
            const float cost = distance + cost_of_turning * (astray < most_astray ? astray : most_astray);
            const std::uint64_t fits = (wanted >> target.kind) &
                                       static_cast<unsigned>(distance <= reach + target.radius) &
                                       static_cast<unsigned>(ahead >= needed_cosine * distance);
            best =
                std::min(best, (std::uint64_t{std::bit_cast<std::uint32_t>(cost)} << 32 | target.index) | (fits - 1));
        }
    }
    return best == UINT64_MAX ? nullptr : &seen_.units[static_cast<std::uint32_t>(best)];
}

} // namespace craterline
