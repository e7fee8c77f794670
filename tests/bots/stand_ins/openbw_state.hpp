// A stand-in for the part of OpenBW's state that a feed needs, with its traps. It is none of that project's code.
#pragma once

#include <array>
#include <cstdint>
#include <list>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming, performance-enum-size): OpenBW's names and types
namespace bwgame {

struct xy {
    int x, y;
};
struct fixed_point {
    std::int_fast32_t raw_value;
};
struct direction_t {
    std::int_fast8_t raw_value;
};
enum struct Ids : int {};
struct type_t {
    Ids id;
};

struct image_t {
    enum flags_t { flag_horizontally_flipped = 2, flag_hidden = 0x40 };
    const type_t* image_type;
    std::size_t frame_index;
    int flags;
    xy offset;
    int modifier;
};
struct sprite_t {
    enum flags_t { flag_turret = 0x10, flag_hidden = 0x20 };
    xy position;
    int owner, elevation_level, flags, visibility_flags;
    std::list<image_t> images;
};
struct unit_type_t {
    enum flags_t : std::uint32_t { flag_building = 1, flag_has_energy = 0x200000 };
    Ids id;
    fixed_point hitpoints;
    bool has_shield;
    int shield_points, build_time;
    flags_t flags;
};
struct unit_t {
    enum status_flags_t {
        status_flag_completed = 1,
        status_flag_flying = 4,
        status_flag_burrowed = 0x10,
        status_flag_requires_detector = 0x100,
        status_flag_cloaked = 0x200,
        status_flag_hallucination = 0x40000000,
    };
    std::size_t index;
    unsigned unit_id_generation;
    const unit_type_t* unit_type;
    const type_t* order_type;
    sprite_t* sprite;
    unit_t* subunit;
    int owner, remaining_build_time, status_flags, movement_flags, ground_weapon_cooldown, air_weapon_cooldown;
    direction_t heading;
    fixed_point hp, shield_points, energy;
    std::uint32_t detected_flags;
    std::vector<const unit_type_t*> build_queue;
    struct {
        struct {
            int resource_count;
        } resource;
    } building;
    struct {
        unit_t* unit;
    } order_target;
};
struct tile_t {
    enum {
        flag_walkable = 1,
        flag_unwalkable = 4,
        flag_has_creep = 0x40,
        flag_unbuildable = 0x80,
        flag_very_high = 0x100,
        flag_middle = 0x200,
        flag_high = 0x400,
        flag_partially_walkable = 0x2000,
    };
    std::uint8_t visible;
    std::uint16_t flags;
};
struct vf4_entry {
    enum { flag_walkable = 1 };
    std::array<std::uint16_t, 16> flags;
};
struct player_t {
    enum { controller_computer_game = 1, controller_occupied = 2 };
    int controller, color;
};
struct game_state {
    std::size_t map_tile_width, map_tile_height;
    std::vector<vf4_entry> vf4;
};
struct state {
    state() = default;
    state(const state&) = delete;
    state& operator=(const state&) = delete;

    int current_frame = 0;
    std::array<player_t, 12> players{};
    std::list<unit_t> visible_units, hidden_units, dead_units;
    std::vector<std::list<sprite_t>> sprites_on_tile_line;
    std::vector<tile_t> tiles;
    std::vector<std::uint16_t> tiles_mega_tile_index;
    game_state* game = nullptr;
    std::array<int, 12> current_minerals{}, current_gas{};
    std::array<std::array<fixed_point, 3>, 12> supply_used{}, supply_available{};
};

} // namespace bwgame
// NOLINTEND(readability-identifier-naming, performance-enum-size)
