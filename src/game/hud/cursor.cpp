#include "game/hud/cursor.hpp"

#include "draw/resample.hpp"
#include "game/sim/systems.hpp"

namespace craterline {
namespace {

using Asked = sim::Command::Kind;

constexpr std::array cursor_images{"",
                                   "CursorSelect",
                                   "CursorMove",
                                   "CursorAttack",
                                   "CursorPatrol",
                                   "CursorBombard",
                                   "CursorGather",
                                   "CursorBuild",
                                   "CursorRepair",
                                   "CursorRally",
                                   "CursorForbidden"};

Cursor cursor_to_attack(const sim::Game& game, std::span<const sim::Entity* const> units, const sim::Entity& target) {
    const auto hits = [&](const sim::Entity* unit) { return sim::can_hit(game, *unit, target); };
    return std::ranges::any_of(units, hits) ? Cursor::attack : Cursor::forbidden;
}

// What one unit makes of a right click on something, if more than a place to go.
std::optional<Cursor> use_of(const sim::Game& game, const sim::Entity& unit, const sim::Entity& target) {
    const sim::Kind& kind = game.kind_of(unit);
    const sim::Kind& its = game.kind_of(target);
    const bool works = kind.role == sim::Role::worker && unit.fades == 0;
    if ((works || kind.role == sim::Role::base) && sim::is_source_for(game, unit, target)) { return Cursor::gather; }
    if (works && target.owner == unit.owner && target.ticks_left > 0 && its.needs_builder) { return Cursor::build; }
    if (works && sim::can_repair(game.rules, unit, target)) { return Cursor::repair; }
    const bool is_hostile =
        target.owner == neutral ? its.role == sim::Role::monster : !game.state.are_allies(unit.owner, target.owner);
    return is_hostile && kind.weapon.damage > 0 ? std::optional(Cursor::attack) : std::nullopt;
}

Cursor cursor_of_pending(const Selection& selection, const sim::Game& game, MapPoint at, const sim::Entity* target) {
    switch (selection.pending->kind) {
        case Asked::use: return Cursor::rally;
        case Asked::move: return Cursor::move;
        case Asked::patrol: return Cursor::patrol;
        case Asked::attack: return target ? cursor_to_attack(game, selection.own_units(), *target) : Cursor::attack;
        case Asked::build: return selection.site_for_pending(at).second ? Cursor::forbidden : Cursor::build;
        case Asked::bombard:
        case Asked::bomb: return Cursor::bombard;
        default: return Cursor::plain;
    }
}

} // namespace

Cursor cursor_for(const Selection& selection, const sim::Match& match, MapPoint at, std::optional<UnitId> under) {
    const sim::Game& game = match.game();
    const sim::Entity* const target = under ? game.state.entity(*under) : nullptr;
    if (selection.pending) { return cursor_of_pending(selection, game, at, target); }
    const std::vector<const sim::Entity*> units = selection.own_units();
    for (const sim::Entity* unit : units) {
        const std::optional<Cursor> use = target ? use_of(game, *unit, *target) : std::nullopt;
        if (use) { return use == Cursor::attack ? cursor_to_attack(game, units, *target) : *use; }
    }
    if (target != nullptr && (units.empty() || target->owner != neutral)) { return Cursor::select; }
    if (units.empty()) { return Cursor::plain; }
    const sim::Kind& kind = game.kind_of(*units.front());
    if (!kind.stands()) { return Cursor::move; }
    return kind.makes.empty() || kind.role == sim::Role::tech ? Cursor::plain : Cursor::rally;
}

void CursorBadge::draw(Cursor cursor, ScreenPoint pointer, GameContext& context, const RenderTarget& target) {
    gui::Assets& assets = context.screen.assets();
    const generals::MappedImage* const image = assets.image(cursor_images[static_cast<std::size_t>(cursor)]);
    if (cursor == Cursor::plain || image == nullptr) { return; }
    const int side = round_to_int(28 * std::max(gui::fitting_zoom(target.size()), 0.75));
    if (std::exchange(side_, side) != side) { sprites_.clear(); }
    const auto [entry, is_new] = sprites_.try_emplace(cursor);
    if (is_new) {
        const Result<Image> picture = assets.picture(*image);
        if (!picture) { return context.warn(picture.error()); }
        Image sized({side, side});
        resize(picture->view(), sized.view());
        entry->second = Sprite::from_colors(sized.view(), {}, {side * 2 / 5, side * 2 / 5});
    }
    if (!entry->second.bounds().empty()) {
        context.renderer->draw({.items = {sprite_item(entry->second, pointer)}}, target);
    }
}

} // namespace craterline
