// Writes a BWAPI game as a feed, from a module or a client, live or in a replay. C++17, with nothing to link.
// docs/using/bots.md is its manual.
//
//     craterline::BwapiFeed feed{"bwapi-data/write/game.jsonl"};
//     void onFrame() override { feed.write(*BWAPI::BroodwarPtr); }
#ifndef CRATERLINE_BWAPI_HPP
#define CRATERLINE_BWAPI_HPP

#include <BWAPI.h>

#include "feed_writer.hpp"

namespace craterline {

class BwapiFeed : public FeedWriter {
public:
    using FeedWriter::FeedWriter;

    // In every frame, since a death is told only once.
    void write(const BWAPI::Game& game) noexcept {
        guard([&] {
            write_frame(
                game.getFrameCount(), [&] { return header_of(game); }, [&] { look_for_deaths(game); },
                [&](feed_text::Object& tick) { fill(game, tick); });
        });
    }

private:
    using UnitFacts = feed_starcraft::UnitFacts;

    static std::uint32_t bit_of(BWAPI::Player player) { return 1U << static_cast<unsigned>(player->getID()); }
    // Null where the whole game can be read.
    static BWAPI::Player fogged_player(const BWAPI::Game& game) {
        return game.isFlagEnabled(BWAPI::Flag::CompleteMapInformation) ? nullptr : game.self();
    }

    static feed_starcraft::TileFacts tile_of(const BWAPI::Game& game, int x, int y) {
        feed_starcraft::TileFacts tile{game.getGroundHeight(x, y) / 2, 0, game.isBuildable(x, y)};
        for (int cell = 0; cell < 16; ++cell) {
            tile.walkable_cells += game.isWalkable(4 * x + cell % 4, 4 * y + cell / 4) ? 1 : 0;
        }
        return tile;
    }

    feed_text::Object header_of(const BWAPI::Game& game) {
        scenery_.clear();
        listed_.clear();
        for (BWAPI::Player player : game.getPlayers()) {
            if (!player->isNeutral() && !player->isObserver()) { listed_.push_back(player); }
        }
        std::sort(listed_.begin(), listed_.end(), [](auto a, auto b) { return a->getID() < b->getID(); });
        feed_text::List list;
        for (BWAPI::Player player : listed_) {
            const BWAPI::Color color = player->getColor();
            add_player(list, player->getID(), player->getName(),
                       static_cast<std::uint32_t>((color.red() * 256 + color.green()) * 256 + color.blue()));
        }
        draw_for(game.self() == nullptr ? -1 : game.self()->getID());
        std::string map = copy_of_map(game.mapPathName());
        if (map.empty()) {
            map = feed_starcraft::inline_map(game.mapWidth(), game.mapHeight(),
                                             [&](int x, int y) { return tile_of(game, x, y); });
        }
        return feed_text::Object().add("map", map).add("players", list.json());
    }

    void look_for_deaths(const BWAPI::Game& game) {
        for (const BWAPI::Event& event : game.getEvents()) {
            if (event.getType() != BWAPI::EventType::UnitDestroy || event.getUnit() == nullptr) { continue; }
            report_death(event.getUnit()->getID());
            scenery_.erase(event.getUnit()->getID());
        }
    }

    static bool is_on_the_map(BWAPI::Unit unit) {
        const int type = unit->getType().getID();
        const int order = unit->getOrder().getID();
        const bool is_in_a_refinery = order == 83;
        const bool is_being_trained = !unit->isCompleted() && !unit->getType().isBuilding() && order == 23;
        const bool is_in_its_silo = type == 14 && order != 125;
        const bool is_only_sight = type == 33 || type == 101;
        return unit->exists() && unit->getPosition().isValid() && !unit->isLoaded() && !is_in_a_refinery &&
               !is_being_trained && !is_in_its_silo && !is_only_sight;
    }

    static void read_condition(BWAPI::Unit unit, UnitFacts& facts) {
        using feed_starcraft::share;
        const BWAPI::UnitType type = unit->getType();
        facts.health = type.isMineralField() ? share(unit->getResources(), feed_starcraft::full_field)
                                             : share(unit->getHitPoints(), type.maxHitPoints());
        facts.shields = share(unit->getShields(), type.maxShields());
        if (!unit->isCompleted() && type.isBuilding()) {
            // An enemy's time cannot be read, but a building gains its hit points as it rises, from a tenth.
            const int left = unit->getRemainingBuildTime();
            facts.progress = left > 0 ? share(type.buildTime() - left, type.buildTime())
                                      : share(facts.health.value_or(1) - 0.1, 0.9);
            facts.health = facts.shields = std::nullopt;
        }
        facts.is_producing = !unit->isCompleted() || unit->isTraining() || unit->isResearching() || unit->isUpgrading();
        feed_starcraft::if_it_has(unit, [&](auto own) -> decltype(void(own->getOrderTarget())) {
            if (own->getOrderTarget() != nullptr) { facts.target = own->getOrderTarget()->getID(); }
        });
    }

    UnitFacts facts_of(BWAPI::Unit unit, BWAPI::Player fogged) const {
        constexpr int unknown_order = 190; // of an undetected enemy, whose hit points read 0
        constexpr double pi = 3.14159265358979323846;
        UnitFacts facts;
        facts.id = unit->getID();
        facts.type = unit->getType().getID();
        facts.x = unit->getPosition().x;
        facts.y = unit->getPosition().y;
        facts.heading = std::fmod(unit->getAngle() * 180 / pi + 90, 360);
        facts.is_moving = unit->isMoving();
        facts.is_striking = unit->isAttacking();
        facts.is_reloading = unit->getGroundWeaponCooldown() > 0 || unit->getAirWeaponCooldown() > 0;
        facts.flying = unit->isFlying();
        facts.cloaked = unit->isCloaked();
        facts.burrowed = unit->isBurrowed();
        facts.hallucination = unit->isHallucination();
        facts.seen_by = 0;
        for (BWAPI::Player player : listed_) { *facts.seen_by |= unit->isVisible(player) ? bit_of(player) : 0; }
        if (fogged != nullptr && (facts.cloaked || facts.burrowed)) {
            facts.detected_by = unit->isDetected() ? bit_of(fogged) : 0;
        }
        const bool is_readable = unit->getOrder().getID() != unknown_order;
        if (is_readable) { read_condition(unit, facts); }

        BWAPI::Player owner = unit->getPlayer();
        if (owner == nullptr || owner->isNeutral()) { return facts; }
        facts.owner = owner->getID();
        if (is_readable) { facts.order = unit->getOrder().getID(); }
        if (fogged != nullptr && owner != fogged) { return facts; }
        if (const int sight = owner->sightRange(unit->getType()); sight != unit->getType().sightRange()) {
            facts.sight = sight;
        }
        feed_starcraft::if_it_has(unit, [&](auto own) -> decltype(void(own->getEnergy() + own->getType().maxEnergy())) {
            facts.energy = feed_starcraft::share(own->getEnergy(), own->getType().maxEnergy());
        });
        return facts;
    }

    // Under fog BWAPI lists no minerals after the first frame.
    void add_scenery(const BWAPI::Game& game, std::vector<UnitFacts>& units) {
        std::map<std::int64_t, UnitFacts> unlisted = std::exchange(scenery_, {});
        for (const UnitFacts& unit : units) {
            unlisted.erase(unit.id);
            const bool is_a_resource =
                feed_starcraft::is_mineral_field(unit.type) || unit.type == feed_starcraft::geyser;
            if (unit.owner < 0 && is_a_resource) { scenery_[unit.id] = unit; }
        }
        for (auto& entry : unlisted) {
            UnitFacts& unit = entry.second;
            if (game.isVisible(unit.x / 32, unit.y / 32)) { continue; }
            unit.seen_by = 0;
            units.push_back(scenery_[unit.id] = unit);
        }
    }

    void add_stats(BWAPI::Player player) {
        const int id = player->getID();
        feed_starcraft::if_it_has(player, [&](auto own) -> decltype(void(own->minerals() + own->gas())) {
            stat(id, "minerals", own->minerals());
            stat(id, "gas", own->gas());
        });
        // BWAPI counts supply in halves.
        feed_starcraft::if_it_has(player, [&](auto own) -> decltype(void(own->supplyUsed() + own->supplyTotal())) {
            stat(id, "supply", own->supplyUsed() / 2.0);
            stat(id, "supply_limit", own->supplyTotal() / 2.0);
        });
    }

    void fill(const BWAPI::Game& game, feed_text::Object& tick) {
        BWAPI::Player fogged = fogged_player(game);
        std::vector<UnitFacts> units;
        for (BWAPI::Unit unit : game.getAllUnits()) {
            if (is_on_the_map(unit)) { units.push_back(facts_of(unit, fogged)); }
        }
        if (fogged != nullptr) { add_scenery(game, units); }
        add_units(tick, std::move(units));
        // Under fog there seems to be no creep.
        add_layer(tick, "creep", game.mapWidth(), game.mapHeight(), [&](int x, int y, std::uint32_t last) {
            return fogged != nullptr && !game.isVisible(x, y) ? last : static_cast<std::uint32_t>(game.hasCreep(x, y));
        });
        // Otherwise it is everyone's sight together, and would replace each player's own.
        if (fogged != nullptr) {
            add_layer(tick, "vision", game.mapWidth(), game.mapHeight(),
                      [&](int x, int y, std::uint32_t /*last*/) { return game.isVisible(x, y) ? bit_of(fogged) : 0; });
        }
        for (BWAPI::Player player : listed_) {
            if (fogged == nullptr || player == fogged) { add_stats(player); }
        }
    }

    std::vector<BWAPI::Player> listed_; // by id
    std::map<std::int64_t, UnitFacts> scenery_;
};

} // namespace craterline

#endif
