#pragma once

#include <string>

#include "base/coordinates.hpp"

// StarCraft's numbers for what a replay's commands order. A map may change the times.
namespace craterline::replays {

enum Opcode : std::uint8_t {
    select_units = 0x09,
    select_more = 0x0A,
    select_fewer = 0x0B,
    build_or_land = 0x0C,
    hotkey = 0x13,
    right_click = 0x14,
    aimed_order = 0x15,
    cancel_building = 0x18,
    cancel_morph = 0x19,
    stop = 0x1A,
    train = 0x1F,
    cancel_training = 0x20,
    morph_unit = 0x23,
    train_fighter = 0x27,
    merge_archon = 0x2A,
    hold = 0x2B,
    cancel_nuke = 0x2E,
    lift_off = 0x2F,
    research = 0x30,
    cancel_research = 0x31,
    upgrade = 0x32,
    cancel_upgrade = 0x33,
    cancel_add_on = 0x34,
    morph_building = 0x35,
    leave = 0x57,
    ping = 0x58,
    merge_dark_archon = 0x5A,
    chat = 0x5C,
    // From version 1.21, where a unit's tag has four bytes.
    wide_right_click = 0x60,
    wide_aimed_order = 0x61,
    wide_select_units = 0x63,
    wide_select_more = 0x64,
    wide_select_fewer = 0x65,
};

constexpr int drone_builds = 25, probe_builds = 31, lands = 71; // the order of a `build_or_land`
constexpr int assigns_group = 0, recalls_group = 1;             // the first byte of a `hotkey`
constexpr double frame_ms = 42; // at the fastest speed, which games are played and timed at

struct BuildingKind {
    int type = 0;
    Size tiles;
    int build_frames = 0;
    int morphs_from = -1;
};
// Null unless it can be ordered.
const BuildingKind* building_kind(int type);
// By a replay's number for the race.
const BuildingKind* first_building_of(int race);

std::string research_name(int id);
std::string upgrade_name(int id);

} // namespace craterline::replays
