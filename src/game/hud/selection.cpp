#include "game/hud/selection.hpp"

#include <set>

namespace craterline {

const sim::Entity* Selection::own(UnitId id) const {
    const sim::Entity* found = match_.state().entity(id);
    return found != nullptr && found->owner == player_ ? found : nullptr;
}

std::vector<const sim::Entity*> Selection::own_units() const {
    std::vector<const sim::Entity*> entities;
    for (const UnitId id : ids_) {
        if (const sim::Entity* entity = own(id)) { entities.push_back(entity); }
    }
    return entities;
}

void Selection::forget_the_lost() {
    const bool lost_some = std::erase_if(ids_, [&](UnitId id) { return seen_.unit(id) == nullptr; }) != 0;
    if (lost_some && ids_.empty()) { pending.reset(); }
    for (std::vector<UnitId>& group : groups_) {
        std::erase_if(group, [&](UnitId id) { return own(id) == nullptr; });
    }
}

std::vector<UnitId> Selection::own_among(const std::vector<UnitId>& ids) const {
    std::vector<UnitId> kept;
    std::set<UnitId> met;
    for (const UnitId id : ids) {
        if (own(id) != nullptr && met.insert(id).second) { kept.push_back(id); }
    }
    return kept;
}

std::size_t Selection::take(std::vector<UnitId> ids, std::size_t most) {
    ids = own_among(ids);
    const auto stands = [&](UnitId id) { return match_.game().kind_of(*own(id)).stands(); };
    if (!std::ranges::all_of(ids, stands)) { std::erase_if(ids, stands); }
    ids_.assign(ids.begin(), ids.begin() + std::min(ids.size(), most));
    pending.reset();
    return ids.size() - ids_.size();
}

void Selection::select(UnitId id, bool adding) {
    if (adding && std::erase(ids_, id) != 0) { return; }
    if (adding && !own(id) && !ids_.empty()) { return; }
    if (!adding) { ids_.clear(); }
    ids_.push_back(id);
    if (own(id)) { take(ids_, std::max(cap_, ids_.size() - 1)); }
    pending.reset();
}

std::size_t Selection::select_in(MapRect box, bool adding, const UnitTraits* only_type) {
    const MapPosition middle = position_of({(box.left + box.right) / 2, (box.top + box.bottom) / 2});
    std::vector<std::pair<float, UnitId>> inside;
    for (const SeenUnit& unit : seen_.units) {
        const Size size = unit.type->size;
        const MapRect body = MapRect::at(pixel_at(unit.stance.at) - MapPoint{size.width / 2, size.height / 2}, size);
        if (body.overlaps(box.grown(1))) { inside.emplace_back(length_of(unit.stance.at - middle), unit.id); }
    }
    std::ranges::sort(inside);
    std::vector<UnitId> ids(inside.size());
    std::ranges::transform(inside, ids.begin(), [](const auto& entry) { return entry.second; });
    return select_among(std::move(ids), adding, only_type);
}

std::size_t Selection::select_among(std::vector<UnitId> ids, bool adding, const UnitTraits* only_type) {
    std::erase_if(ids, [&](UnitId id) {
        const SeenUnit* unit = seen_.unit(id);
        return unit == nullptr || unit->owner != player_ || (only_type != nullptr && unit->type != only_type);
    });
    if (ids.empty()) { return 0; }
    if (adding) { ids.insert(ids.begin(), ids_.begin(), ids_.end()); }
    return take(std::move(ids), std::max(cap_, adding ? ids_.size() : 0));
}

void Selection::select_all(std::vector<UnitId> ids) {
    if (!own_among(ids).empty()) { take(std::move(ids), SIZE_MAX); }
}

void Selection::deselect(std::span<const UnitId> ids) {
    std::erase_if(ids_, [&](UnitId id) { return std::ranges::count(ids, id) != 0; });
}

std::vector<UnitId> Selection::all_of(sim::Role role, bool only_idle) const {
    std::vector<UnitId> ids;
    for (const sim::Entity& entity : match_.state().entities) {
        if (entity.owner == player_ && match_.game().kind_of(entity).role == role &&
            (!only_idle || entity.orders.empty())) {
            ids.push_back(entity.id);
        }
    }
    return ids;
}

bool Selection::select_next(sim::Role role, bool only_idle) {
    const std::vector<UnitId> ids = all_of(role, only_idle);
    if (ids.empty()) { return false; }
    const auto next = ids_.empty() ? ids.begin() : std::ranges::upper_bound(ids, ids_.front());
    select_all({next == ids.end() ? ids.front() : *next});
    return true;
}

void Selection::set_group(int number, bool adding) {
    std::vector<UnitId>& group = groups_[number];
    if (!adding) { group.clear(); }
    group.insert(group.end(), ids_.begin(), ids_.end());
    group = own_among(group);
}

void Selection::set_groups(const ControlGroups& groups) {
    std::ranges::transform(groups, groups_.begin(), [&](const std::vector<UnitId>& group) { return own_among(group); });
}

void Selection::order(sim::Command command) {
    if (command.units.empty()) {
        for (const sim::Entity* entity : own_units()) { command.units.push_back(entity->id); }
    }
    submit_(command);
}

std::pair<TileRect, std::optional<sim::Refusal>> Selection::site_for_pending(MapPoint pointer) const {
    const sim::Kind& kind = match_.rules().kinds[pending->value];
    const sim::Site site = sim::Site::known_from(seen_, match_.rules());
    TileRect tiles = sim::tiles_of(kind, pointer);
    for (const sim::Site::Standing& other : site.standing) {
        if (kind.role == sim::Role::refinery && other.role == sim::Role::vent &&
            other.tiles.grown(1).contains(tile_at(pointer))) {
            tiles = other.tiles;
        }
    }
    return {tiles, pending->kind == sim::Command::Kind::build ? site.fault_of(kind, tiles) : std::nullopt};
}

} // namespace craterline
