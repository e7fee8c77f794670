// Writes OpenBW's state as a feed, with its sprites and its exact fog. C++17, with nothing to link, and it includes
// nothing of OpenBW's. docs/using/bots.md is its manual.
//
//     craterline::OpenBwFeed feed("game.jsonl", "game.rep");
//     for (; !player.is_done(); player.next_frame()) { feed.write(player.st()); }
#ifndef CRATERLINE_OPENBW_HPP
#define CRATERLINE_OPENBW_HPP

#include <array>

#include "feed_writer.hpp"

namespace craterline {

class OpenBwFeed : public FeedWriter {
public:
    // `map` is the map's file or the replay's. Without one, the ground is worked out from the state.
    explicit OpenBwFeed(std::string path, std::string map = {}, int frames_a_line = 8)
        : FeedWriter(std::move(path), frames_a_line), map_(std::move(map)) {}

    // Before the first frame; the state has no names.
    void name_player(int slot, std::string_view name) noexcept {
        guard([&] { names_[slot] = name; });
    }

    // After every frame, since a death may last only one.
    template <class State>
    void write(const State& state) noexcept {
        guard([&] {
            write_frame(
                state.current_frame, [&] { return header_of(state); }, [&] { look_for_deaths(state); },
                [&](feed_text::Object& tick) { fill(state, tick); });
        });
    }

    // For `label` and `note`. OpenBW uses an index again, under a new generation.
    template <class Unit>
    static std::int64_t id_of(const Unit& unit) noexcept {
        return static_cast<std::int64_t>(unit.unit_id_generation) * 2048 + static_cast<std::int64_t>(unit.index);
    }

private:
    using UnitFacts = feed_starcraft::UnitFacts;
    using UnitsBySprite = std::map<const void*, std::int64_t>;
    static constexpr std::size_t slots = 8;

    template <class Flags, class Flag>
    static bool has(Flags flags, Flag flag) {
        return (static_cast<std::uint32_t>(flags) & static_cast<std::uint32_t>(flag)) != 0;
    }
    template <class Direction>
    static double degrees_of(Direction direction) {
        return static_cast<std::uint8_t>(direction.raw_value) * 360.0 / 256;
    }
    template <class Fixed>
    static double whole_of(Fixed number) {
        return static_cast<double>(number.raw_value) / 256;
    }
    template <class State>
    static std::size_t index_of(const State& state, int x, int y) {
        return static_cast<std::size_t>(y) * state.game->map_tile_width + static_cast<std::size_t>(x);
    }

    template <class State>
    static feed_starcraft::TileFacts tile_of(const State& state, int x, int y) {
        const auto& tile = state.tiles[index_of(state, x, y)];
        using Tile = std::decay_t<decltype(tile)>;
        const int lower_level = has(tile.flags, Tile::flag_middle) ? 1 : 0;
        feed_starcraft::TileFacts facts{
            has(tile.flags, Tile::flag_high) ? 2 : lower_level, 0,
            !has(tile.flags, Tile::flag_unbuildable) && !has(tile.flags, Tile::flag_unwalkable)};
        if (!has(tile.flags, Tile::flag_partially_walkable)) {
            facts.walkable_cells = has(tile.flags, Tile::flag_walkable) ? 16 : 0;
            return facts;
        }
        const auto& cells = state.game->vf4[state.tiles_mega_tile_index[index_of(state, x, y)] & 0x7FFFU];
        for (const auto flags : cells.flags) {
            facts.walkable_cells += has(flags, std::decay_t<decltype(cells)>::flag_walkable) ? 1 : 0;
        }
        return facts;
    }

    // Shared sight can change in play, so it is left to the fog, which already holds it.
    template <class State>
    feed_text::Object header_of(const State& state) {
        constexpr std::array<std::uint32_t, 22> colors{0xF40404, 0x0C48CC, 0x2CB494, 0x88409C, 0xF88C14, 0x703014,
                                                       0xCCE0D0, 0xFCFC38, 0x088008, 0xFCFC7C, 0xECC4B0, 0x4068D4,
                                                       0x74A47C, 0x7290B8, 0x00E4FC, 0xFFC4E4, 0x808000, 0xD2F53C,
                                                       0x000080, 0xF032E6, 0x808080, 0x3C3C3C};
        feed_text::List list;
        for (std::size_t slot = 0; slot < slots; ++slot) {
            const auto& player = state.players[slot];
            using Player = std::decay_t<decltype(player)>;
            if (player.controller != Player::controller_occupied &&
                player.controller != Player::controller_computer_game) {
                continue;
            }
            const auto color = static_cast<std::size_t>(player.color);
            add_player(list, static_cast<int>(slot), names_[static_cast<int>(slot)],
                       colors[color < colors.size() ? color : slot]);
        }
        std::string map = copy_of_map(map_);
        if (map.empty()) {
            map = feed_starcraft::inline_map(static_cast<int>(state.game->map_tile_width),
                                             static_cast<int>(state.game->map_tile_height),
                                             [&](int x, int y) { return tile_of(state, x, y); });
        }
        return feed_text::Object().add("map", map).add("players", list.json());
    }

    // Other ends, such as a merge, keep their hit points.
    template <class State>
    void look_for_deaths(const State& state) {
        for (const auto& unit : state.dead_units) {
            if (unit.hp.raw_value == 0) { report_death(id_of(unit)); }
        }
    }

    template <class Unit>
    static void read_condition(const Unit& unit, UnitFacts& facts) {
        using feed_starcraft::share;
        const auto& type = *unit.unit_type;
        const bool is_building = has(type.flags, std::decay_t<decltype(type)>::flag_building);
        const bool is_complete = has(unit.status_flags, Unit::status_flag_completed);
        const auto order = static_cast<int>(unit.order_type->id);
        facts.is_producing = !is_complete || (is_building && !unit.build_queue.empty()) || order == 75 || order == 76;
        if (facts.owner < static_cast<int>(slots)) { facts.order = order; }
        if (is_building && !is_complete) {
            const int whole = unit.build_queue.empty() ? type.build_time : unit.build_queue.front()->build_time;
            facts.progress = share(whole - unit.remaining_build_time, whole);
            return;
        }
        facts.health = feed_starcraft::is_mineral_field(facts.type)
                           ? share(unit.building.resource.resource_count, feed_starcraft::full_field)
                           : share(whole_of(unit.hp), whole_of(type.hitpoints));
        if (type.has_shield) { facts.shields = share(whole_of(unit.shield_points), type.shield_points); }
        feed_starcraft::if_it_has(unit, [&](const auto& own) -> decltype(void(own.energy.raw_value)) {
            constexpr std::uint32_t has_energy = 0x200000;
            if (has(own.unit_type->flags, has_energy)) {
                facts.energy = share(whole_of(own.energy), feed_starcraft::full_energy);
            }
        });
    }

    template <class Unit>
    UnitFacts facts_of(const Unit& unit) const {
        const auto reloads = [](const auto& part) {
            return part.ground_weapon_cooldown > 0 || part.air_weapon_cooldown > 0;
        };
        UnitFacts facts;
        facts.id = id_of(unit);
        facts.type = static_cast<int>(unit.unit_type->id);
        facts.owner = unit.owner;
        facts.x = unit.sprite->position.x;
        facts.y = unit.sprite->position.y;
        facts.elevation = unit.sprite->elevation_level;
        facts.seen_by = static_cast<std::uint32_t>(unit.sprite->visibility_flags) & players();
        facts.heading = degrees_of(unit.heading);
        if (unit.subunit != nullptr) { facts.turret_heading = degrees_of(unit.subunit->heading); }
        facts.is_moving = has(unit.movement_flags, 2);
        facts.is_reloading = reloads(unit) || (unit.subunit != nullptr && reloads(*unit.subunit));
        facts.flying = has(unit.status_flags, Unit::status_flag_flying);
        facts.burrowed = has(unit.status_flags, Unit::status_flag_burrowed);
        facts.hallucination = has(unit.status_flags, Unit::status_flag_hallucination);
        const bool needs_detector = has(unit.status_flags, Unit::status_flag_cloaked) ||
                                    has(unit.status_flags, Unit::status_flag_requires_detector);
        facts.cloaked = needs_detector && !facts.burrowed;
        if (needs_detector || facts.burrowed) {
            facts.detected_by = needs_detector ? unit.detected_flags & players() : players();
        }
        read_condition(unit, facts);
        feed_starcraft::if_it_has(unit, [&](const auto& own) -> decltype(void(own.order_target.unit->index)) {
            if (own.order_target.unit != nullptr) { facts.target = id_of(*own.order_target.unit); }
        });
        return facts;
    }

    template <class Sprite>
    static feed_text::List images_of(const Sprite& sprite) {
        constexpr int most = 64; // a feed's limit
        feed_text::List images;
        int count = 0;
        for (const auto& image : sprite.images) {
            using Image = std::decay_t<decltype(image)>;
            if (has(image.flags, Image::flag_hidden) || ++count > most) { continue; }
            feed_text::Object object;
            object.add_number("id", static_cast<int>(image.image_type->id))
                .add_number("frame", static_cast<int>(image.frame_index));
            object.add_flag("flip", has(image.flags, Image::flag_horizontally_flipped))
                .add_number("mode", image.modifier);
            images.add(
                object.add("offset", feed_text::List().add_number(image.offset.x).add_number(image.offset.y).json())
                    .json());
        }
        return images;
    }

    template <class Sprite>
    void add_sprite(const Sprite& sprite, const UnitsBySprite& units, feed_text::List& sprites) const {
        const feed_text::List images = images_of(sprite);
        if (has(sprite.flags, Sprite::flag_hidden) || images.empty()) { return; }
        feed_text::Object object;
        if (const auto unit = units.find(&sprite); unit != units.end()) {
            object.add_number("unit", static_cast<double>(unit->second));
        }
        if (is_a_player(sprite.owner)) { object.add_number("owner", sprite.owner); }
        object.add_number("x", sprite.position.x)
            .add_number("y", sprite.position.y)
            .add_number("elevation", sprite.elevation_level);
        object.add_flag("turret", has(sprite.flags, Sprite::flag_turret));
        object.add("seen_by", feed_text::players_in(static_cast<std::uint32_t>(sprite.visibility_flags) & players()));
        sprites.add(object.add("images", images.json()).json());
    }

    template <class State>
    void add_stats(const State& state, std::size_t slot) {
        const auto id = static_cast<int>(slot);
        feed_starcraft::if_it_has(state,
                                  [&](const auto& own) -> decltype(void(own.current_minerals[0] + own.current_gas[0])) {
                                      stat(id, "minerals", own.current_minerals[slot]);
                                      stat(id, "gas", own.current_gas[slot]);
                                  });
        // Each race has its own, in halves.
        const auto of_all_races = [](const auto& races) {
            double supply = 0;
            for (const auto& race : races) {
                supply += std::clamp(static_cast<double>(race.raw_value) / 2, 0.0, 200.0);
            }
            return supply;
        };
        feed_starcraft::if_it_has(state,
                                  [&](const auto& own) -> decltype(void(own.supply_used[0][0].raw_value +
                                                                        own.supply_available[0][0].raw_value)) {
                                      stat(id, "supply", of_all_races(own.supply_used[slot]));
                                      stat(id, "supply_limit", of_all_races(own.supply_available[slot]));
                                  });
    }

    template <class State>
    void fill(const State& state, feed_text::Object& tick) {
        std::vector<UnitFacts> units;
        UnitsBySprite by_sprite;
        for (const auto& unit : state.visible_units) {
            if (unit.sprite == nullptr) { continue; }
            units.push_back(facts_of(unit));
            by_sprite[unit.sprite] = id_of(unit);
            if (unit.subunit != nullptr) { by_sprite[unit.subunit->sprite] = id_of(unit); }
        }
        add_units(tick, std::move(units));
        feed_text::List sprites;
        for (const auto& row : state.sprites_on_tile_line) {
            for (const auto& sprite : row) { add_sprite(sprite, by_sprite, sprites); }
        }
        tick.add("sprites", sprites.json());

        const auto width = static_cast<int>(state.game->map_tile_width);
        const auto height = static_cast<int>(state.game->map_tile_height);
        add_layer(tick, "creep", width, height, [&](int x, int y, std::uint32_t /*last*/) {
            const auto& tile = state.tiles[index_of(state, x, y)];
            return has(tile.flags, std::decay_t<decltype(tile)>::flag_has_creep) ? 1U : 0U;
        });
        // A set bit is a player who does not see it.
        add_layer(tick, "vision", width, height, [&](int x, int y, std::uint32_t /*last*/) {
            return ~static_cast<std::uint32_t>(state.tiles[index_of(state, x, y)].visible) & players();
        });
        for (std::size_t slot = 0; slot < slots; ++slot) { add_stats(state, slot); }
    }

    std::string map_;
    std::map<int, std::string> names_;
};

} // namespace craterline

#endif
