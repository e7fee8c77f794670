#include "scenes/field.hpp"

#include <numeric>

namespace craterline::scenes {

using namespace sim;

Field::Field(const std::shared_ptr<const Rules>& rules, const TileGrid<TerrainKind>& kinds,
             const TileGrid<std::uint8_t>& levels, std::array<int, most_sides> factions) {
    auto without_workers = std::make_shared<Rules>(*rules);
    without_workers->first_workers = 0;
    const std::vector<MapPoint> starts{{64, 48}, {kinds.size().width * tile_side - 64, 48}};
    const GameMap map{"field",
                      terrain_from_tiles(kinds, levels.empty() ? TileGrid<std::uint8_t>(kinds.size()) : levels), starts,
                      starts};
    match_ = std::make_unique<Match>(without_workers, map, Setup{factions, {Level::idle, Level::idle}, 1, true});
}

std::vector<Id> Field::place(std::string_view kind, PlayerId owner, MapPoint first, int count, int columns,
                             int spacing) {
    std::vector<Id> ids(count);
    std::iota(ids.begin(), ids.end(), match_->state().last_id + 1);
    for (int i = 0; i < count; ++i) {
        order(0, {.kind = Command::Kind::place,
                  .at = first + MapPoint{i % columns, i / columns} * spacing,
                  .target = owner,
                  .value = match_->rules().kind_named(kind).value()});
    }
    play(1);
    return ids;
}

void Field::lower_fog() {
    State state = match_->state();
    state.sandbox = false;
    resume_from(std::move(state));
}

void Field::resume_from(State state) {
    match_ = std::make_unique<Match>(match_->game().shared_rules, std::move(state), match_->settled_frame());
}

void Field::play(int ticks) {
    for (; ticks > 0; --ticks) { match_->step(); }
}

const Entity* Field::find(Id id) const {
    const auto found = std::ranges::find(match_->state().entities, id, &Entity::id);
    return found == match_->state().entities.end() ? nullptr : &*found;
}

} // namespace craterline::scenes
