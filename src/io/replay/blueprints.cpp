#include "io/replay/blueprints.hpp"

#include "io/type_table.hpp"

namespace craterline::replays {
namespace {

constexpr Pixel blueprint_tint = opaque(0xA8D8FF);
constexpr float lifted_height = 40; // map pixels

} // namespace

void Blueprints::place(const Blueprint& blueprint) {
    const MapRect area = footprint_at(blueprint.at, *blueprint.kind);
    std::erase_if(all_, [&](const Blueprint& other) {
        return other.id == blueprint.id || (!other.lifted && footprint_at(other.at, *other.kind).overlaps(area));
    });
    all_.insert(std::ranges::lower_bound(all_, blueprint.id, {}, &Blueprint::id), blueprint);
}

void Blueprints::found(const BuildingKind& building, int slot, MapPoint at) {
    place({next_id_++, &building, slot, at});
}

void Blueprints::start(Blueprint& blueprint, const Order& order) {
    blueprint.was = std::exchange(blueprint.kind, order.building);
    blueprint.ordered = order.frame;
    blueprint.tag = order.tag;
    last_finish_ = std::max(last_finish_, order.frame + order.building->build_frames);
}

// With no order of that drone's, it is the building that the player began with.
void Blueprints::morph(const Order& order) {
    const auto can_morph = [&](const Blueprint& own) {
        return own.slot == order.slot && own.kind->type == order.building->morphs_from;
    };
    auto found = std::ranges::find_if(all_.rbegin(), all_.rend(),
                                      [&](const Blueprint& own) { return can_morph(own) && own.tag == order.tag; });
    if (found == all_.rend()) {
        found = std::ranges::find_if(all_.rbegin(), all_.rend(),
                                     [&](const Blueprint& own) { return can_morph(own) && !own.tag; });
    }
    if (found != all_.rend()) { start(*found, order); }
}

// A landing that is ordered again finds the building on the ground already, by the tag that it was selected under.
void Blueprints::land(const Order& order) {
    Blueprint* landing = nullptr;
    for (Blueprint& own : all_) {
        if (own.slot != order.slot || own.kind != order.building) { continue; }
        if (order.tag && own.tag == order.tag) {
            landing = &own;
            break;
        }
        if (own.lifted && (landing == nullptr || own.lifted > landing->lifted)) { landing = &own; }
    }
    if (landing) { place({landing->id, landing->kind, order.slot, order.at, order.tag}); }
}

void Blueprints::cancel(const Order& order) {
    const auto found = std::ranges::find_if(all_, [&](const Blueprint& own) {
        return order.tag && own.tag == order.tag && own.slot == order.slot && own.is_unfinished(order.frame);
    });
    if (found == all_.end()) { return; }
    if (found->was) {
        *found = {found->id, found->was, found->slot, found->at, found->tag};
    } else {
        all_.erase(found);
    }
}

void Blueprints::follow(const Order& order) {
    if (!map_.contains(order.at)) { return; }
    switch (order.kind) {
        case Order::Kind::build: {
            Blueprint blueprint{.id = next_id_++, .slot = order.slot, .at = order.at};
            start(blueprint, order);
            return place(blueprint);
        }
        case Order::Kind::morph_of_building: return morph(order);
        case Order::Kind::land: return land(order);
        case Order::Kind::cancel: return cancel(order);
        case Order::Kind::lift:
            for (Blueprint& own : all_) {
                if (own.slot != order.slot || own.at != order.at || own.lifted) { continue; }
                own.lifted = order.frame;
                own.tag = order.tag;
            }
            return;
        default: return;
    }
}

void Blueprints::add_to(TickReport& report, std::span<const Player> players) const {
    for (const Blueprint& blueprint : all_) {
        const auto player = std::ranges::find(players, blueprint.slot, &Player::id);
        if (player == players.end()) { continue; }
        const UnitTraits& type = types_.named(starcraft_type_name(blueprint.kind->type));
        // The look of an illusion says that it may not be there.
        report.units->push_back({.id = blueprint.id,
                                 .type = &type,
                                 .at = position_of(blueprint.at),
                                 .owner = player->id,
                                 .flying = blueprint.lifted.has_value(),
                                 .hallucination = true,
                                 .jump = true,
                                 .seen_by = mask_of(player->id),
                                 .z = blueprint.lifted ? lifted_height : 0,
                                 .tint = blueprint_tint});
        if (blueprint.lifted) { continue; }
        const MapRect area = footprint_at(blueprint.at, *blueprint.kind);
        const auto outline = [&](MapRect box) {
            report.shapes->push_back({.kind = ShapeKind::box,
                                      .at = position_of(box.corner()),
                                      .to = position_of(MapPoint{box.right, box.bottom}),
                                      .color = player->color,
                                      .player = player->id});
        };
        outline(area.grown(-1));
        if (!blueprint.is_unfinished(report.tick)) { continue; }
        const int done = area.width() * (report.tick - *blueprint.ordered) / blueprint.kind->build_frames;
        // A bar along its foot.
        for (const int height : {2, 3, 4}) {
            outline({area.left, area.bottom - height, area.left + done, area.bottom - 9 + height});
        }
        report.notes.push_back({.unit = blueprint.id, .text = type.label});
    }
}

} // namespace craterline::replays
