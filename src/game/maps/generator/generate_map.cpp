#include "base/math/hash.hpp"
#include "game/maps/generator/designs.hpp"

namespace craterline::sim {

GameMap generate_map(std::size_t which, std::uint32_t seed) {
    constexpr std::array designs{maps::highlands, maps::riverlands, maps::town};
    static_assert(designs.size() == generated_map_names.size());
    GameMap map = designs.at(which)(maps::MapDraft(hash_position(static_cast<std::int32_t>(which), 0, seed)));
    map.name = generated_map_names.at(which);
    return map;
}

} // namespace craterline::sim
