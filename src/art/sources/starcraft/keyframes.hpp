#pragma once

#include <vector>

#include "formats/starcraft/art/iscript.hpp"

namespace craterline::starcraft {

constexpr int direction_count = 32;

// What an image's scripts are asked to do. The same cue always gives the same reel.
struct AnimationRequest {
    int image = 0;
    bool built = false, joined = false, lifted = false; // what it has been through before the reel starts
    Animation animation = Animation::init;              // `init` to let it go on as it is
    int direction = 0;                                  // from 0 to `direction_count`, clockwise from north
    int attack_period = 1;                              // ticks
    int variant = 0;                                    // chooses how the script's dice fall
    friend auto operator<=>(const AnimationRequest&, const AnimationRequest&) = default;
};

struct ScriptImage {
    static constexpr std::int8_t on_ground = INT8_MIN;

    std::int16_t id = 0, x = 0, y = 0; // map pixels from the sprite's position
    std::uint16_t frame = 0;
    std::uint8_t sprite = 0; // 0 for the sprite itself; those that it makes, such as its remains, count from 1
    std::int8_t rise = 0;    // of such a sprite's elevation
    bool mirrored = false;
    friend bool operator==(const ScriptImage&, const ScriptImage&) = default;
};

// A picture that stays until the next.
struct Keyframe {
    int tick = 0;
    std::vector<ScriptImage> images;       // back first, sprite by sprite
    std::int16_t mount_x = 0, mount_y = 0; // where a turret sits
};

// An animation that has been run to where it repeats, so that any tick of it can be looked up.
struct Keyframes {
    std::vector<Keyframe> frames; // the first is at tick 0
    int loop_start = 0, length = 1;
    bool rolls_dice = false; // so other takes differ

    const Keyframe& at(double age) const;
};

} // namespace craterline::starcraft
