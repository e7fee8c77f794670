#pragma once

#include "base/bytes.hpp"
#include "game/sim/state.hpp"

namespace craterline::sim {

// The only way to change a game. Whatever a player may not do, or cannot be understood, is refused or passed over.
struct Command {
    enum class Kind : std::uint8_t {
        use, // a right click: attack, gather, finish building, set a rally point or move, as suits each unit
        move,
        attack, // the target, or else all on the way
        bombard,
        stop,
        hold,
        patrol,
        build,  // `value` is the kind, and `at` its middle
        train,  // `value` is the kind
        cancel, // `value` is a place in the queue; an unfinished building is given up
        ability,
        steer, // `at` is the way, in 256ths; `value` is the aim, and `target` 1 to fire
        resign,
        place, // in a sandbox: `value` is the kind, and `target` the owner
        bomb,  // in a sandbox: `value` is the bomb
    };

    Kind kind = Kind::stop;
    std::vector<Id> units = {};
    MapPoint at = {};
    Id target = 0;
    int value = 0;
    bool queued = false;
};

ByteBuffer encode(const Command& command);
std::optional<Command> decode_command(Bytes bytes);

} // namespace craterline::sim
