#pragma once

#include <array>
#include <map>
#include <vector>

#include "base/bytes.hpp"
#include "base/error.hpp"

// `iscript.bin`, the programs that animate StarCraft's images.
namespace craterline::starcraft {

// The slots of a script that are played here.
enum class Animation : std::uint8_t {
    init = 0,
    death = 1,
    ground_attack = 2,
    air_attack = 3,
    ground_attack_again = 5,
    air_attack_again = 6,
    walking = 11,
    walking_to_idle = 12,
    special_1 = 13,
    special_2 = 14,
    almost_built = 15, // a worker's mining, too
    built = 16,
    landing = 17, // an add-on's joining its building, too
    lift_off = 18,
    working = 19,
    warp_in = 21,
    burrow = 25,
};

// The operations that change a picture or the way through a script. Others are sounds, weapons and signals.
enum class Operation : std::uint8_t {
    frame = 0x00,
    frame_by_tileset = 0x01,
    offset_x = 0x02,
    offset_y = 0x03,
    offset = 0x04,
    wait = 0x05,
    wait_at_random = 0x06,
    jump = 0x07,
    image_above = 0x08,
    image_below = 0x09,
    mounted_image_above = 0x0A,
    mounted_image_below = 0x0B,
    image_above_point = 0x0D,
    image_below_point = 0x0E,
    sprite_above = 0x0F,
    sprite_high = 0x10,
    sprite_on_ground = 0x11,
    sprite_level = 0x13,
    sprite_below = 0x14,
    sprite_at_point = 0x15,
    end = 0x16,
    mirror = 0x17,
    follow_main = 0x1D,
    jump_at_random = 0x1E,
    may_attack_again = 0x2A,
    frame_facing_as_main = 0x2B,
    frame_set_of_main = 0x2C,
    wait_for_target = 0x30,
    hide = 0x32,
    show = 0x33,
    face = 0x34,
    call = 0x35,
    return_from_call = 0x36,
    gas_smoke = 0x38,
    jump_unless_main = 0x39,
    jump_if_target_towards = 0x3B,
    jump_if_facing = 0x3C,
    next_image_below = 0x3D,
    jump_if_lifted = 0x3F,
    sprite_above_walkable = 0x42,
};

struct Instruction {
    Operation operation = Operation::end;
    std::array<int, 3> values{};
    int next = 0; // the address after it
};

class Iscript {
public:
    static Result<Iscript> parse(File file);

    const std::string& name() const { return file_.name; }
    // 0 when the script has no such animation, or does not exist.
    int address_of(std::uint32_t script, Animation animation) const;
    // Code is checked only as it is reached, because mods leave rubbish in slots that are never played.
    Result<Instruction> instruction_at(int address) const;

private:
    File file_;
    std::map<std::uint32_t, Bytes> slots_;
};

} // namespace craterline::starcraft
