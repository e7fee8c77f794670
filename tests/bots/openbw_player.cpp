// openbw_player FEED MAP: plays standard input as OpenBW would hold it.
#ifdef _WIN32
#include <windows.h>
#endif

#include <deque>

#include <craterline/openbw.hpp>

#include "openbw_state.hpp"
#include "trace.hpp"

using namespace bwgame;

namespace {

class Host {
public:
    void update(const trace::Frame& frame) {
        st.current_frame = frame.number;
        st.game = &game_;
        for (const int slot : frame.slots) {
            const auto own = static_cast<std::size_t>(slot);
            st.players[own] = {player_t::controller_occupied, slot};
            st.current_minerals[own] = 50 + slot;
            st.current_gas[own] = 8;
            st.supply_used[own][1] = {9};
            st.supply_available[own][1] = {20};
        }
        lay_ground(frame);
        st.dead_units.clear();
        for (const trace::Death& death : frame.deaths) { // a gas building never gets there
            const int type = last_types_[death.id];
            if (type == 110 || type == 149 || type == 157) { continue; }
            unit_t& dead = named(st.dead_units.emplace_back(), death.id);
            dead.hp = {death.destroyed != 0 ? 0 : 256};
        }
        st.visible_units.clear();
        st.hidden_units.clear();
        others_.clear();
        types_.clear();
        ids_.clear();
        st.sprites_on_tile_line.assign(game_.map_tile_height, {});
        std::map<int, unit_t*> by_id;
        for (const trace::Unit& row : frame.units) { by_id[row.id] = &add_unit(row); }
        for (const trace::Sprite& row : frame.sprites) {
            sprite_t& sprite = add_sprite(row);
            if (by_id.count(row.unit) == 0) { continue; }
            unit_t* const part = row.turret != 0 ? by_id[row.unit]->subunit : by_id[row.unit];
            if (part != nullptr) { part->sprite = &sprite; }
        }
    }

    state st;

private:
    static unit_t& named(unit_t& unit, int id) {
        unit.index = static_cast<std::size_t>(id % 1700);
        unit.unit_id_generation = static_cast<unsigned>(id / 1700);
        return unit;
    }
    const type_t* id(int number) { return &ids_.emplace_back(type_t{static_cast<Ids>(number)}); }

    void lay_ground(const trace::Frame& frame) {
        game_ = {static_cast<std::size_t>(frame.width),
                 static_cast<std::size_t>(frame.height),
                 {{{1, 1, 1, 1, 1, 1, 1, 1}}}};
        st.tiles.clear();
        st.tiles_mega_tile_index.assign(frame.tiles.size(), 0x8000);
        constexpr std::array<int, 3> walks{
            tile_t::flag_unwalkable, tile_t::flag_partially_walkable | tile_t::flag_unbuildable, tile_t::flag_walkable};
        constexpr std::array<int, 3> levels{tile_t::flag_very_high, tile_t::flag_middle, tile_t::flag_high};
        for (const trace::Tile& tile : frame.tiles) {
            const int flags = walks.at(static_cast<std::size_t>(tile.walkable)) |
                              levels.at(static_cast<std::size_t>(tile.level)) | tile.creep * tile_t::flag_has_creep;
            st.tiles.push_back({static_cast<std::uint8_t>(~tile.visible_to), static_cast<std::uint16_t>(flags)});
        }
    }

    sprite_t& add_sprite(const trace::Sprite& row) {
        sprite_t& sprite =
            st.sprites_on_tile_line.at(static_cast<std::size_t>(row.y / 32))
                .emplace_back(sprite_t{
                    {row.x, row.y}, row.slot, row.elevation, row.turret * sprite_t::flag_turret, row.visible_to, {}});
        for (const trace::Image& image : row.images) {
            sprite.images.push_back(
                {id(image.type),
                 static_cast<std::size_t>(image.frame),
                 image.flipped * image_t::flag_horizontally_flipped | image.hidden * image_t::flag_hidden,
                 {image.x, image.y},
                 image.mode});
        }
        return sprite;
    }

    unit_t& add_unit(const trace::Unit& row) {
        last_types_[row.id] = row.type;
        unit_t& unit = named((row.loaded != 0 ? st.hidden_units : st.visible_units).emplace_back(), row.id);
        const auto flags = static_cast<unit_type_t::flags_t>(row.building + (row.energy < 0 ? 0 : 0x200000));
        // A type without shields has a number there all the same.
        unit.unit_type = &types_.emplace_back(unit_type_t{static_cast<Ids>(row.type),
                                                          {std::int_fast32_t{256} * row.max_hp},
                                                          row.max_shields != 0,
                                                          row.max_shields != 0 ? row.max_shields : 100,
                                                          1000,
                                                          flags});
        unit.order_type = id(row.order);
        unit.sprite = &add_sprite({0, row.slot, 4, row.x, row.y, 0, row.visible_to, {}});
        unit.owner = row.slot;
        unit.remaining_build_time = 750;
        const int hidden = row.cloaked | row.burrowed;
        unit.status_flags = row.completed | row.flying * unit_t::status_flag_flying |
                            row.burrowed * unit_t::status_flag_burrowed |
                            hidden * (unit_t::status_flag_cloaked | unit_t::status_flag_requires_detector) |
                            row.hallucination * unit_t::status_flag_hallucination;
        unit.detected_flags = hidden != 0 ? 0x80000000U | static_cast<unsigned>(row.detected_by) : 0x80000000U;
        unit.movement_flags = 2 * row.moving;
        unit.heading = {static_cast<std::int8_t>(row.heading)};
        unit.hp = {std::int_fast32_t{256} * row.hp};
        unit.shield_points = {std::int_fast32_t{256} * row.shields};
        unit.energy = {std::int_fast32_t{256} * row.energy};
        unit.building.resource.resource_count = 750;
        if (row.target != 0) { unit.order_target.unit = &named(others_.emplace_back(), row.target); }
        if (row.turret_heading >= 0) {
            unit.subunit = &others_.emplace_back();
            unit.subunit->heading = {static_cast<std::int8_t>(row.turret_heading)};
        }
        (unit.subunit != nullptr ? *unit.subunit : unit).ground_weapon_cooldown = row.cooldown;
        return unit;
    }

    game_state game_{};
    std::deque<unit_t> others_;
    std::deque<unit_type_t> types_;
    std::deque<type_t> ids_;
    std::map<int, int> last_types_;
};

} // namespace

int main(int /*count*/, char** words) try {
    craterline::OpenBwFeed feed(words[1], words[2]);
    feed.name_player(1, "One");
    Host host;
    for (trace::Frame frame; frame.next();) {
        host.update(frame);
        feed.write(host.st);
    }
    std::cerr << feed.error();
} catch (...) { return 1; }
