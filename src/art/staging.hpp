#pragma once

#include <string>

#include "formats/text/toml_reader.hpp"

namespace craterline {

enum class Targets : std::uint8_t { all, ground, air };

// The effects that a type shows without being told to. Names are those of effects, and empty for none.
struct Staging {
    std::string shot, impact, death, wounds;
    float muzzle_ahead = 0, muzzle_height = 0; // map pixels of the model
    float range = 32;                          // map pixels
    float speed = 24;                          // of the shot, in map pixels a tick
    float delay = 0;                           // ticks into the attack clip at which it fires
    float every = 0;                           // ticks from shot to shot; 0 for the length of that clip
    Targets targets = Targets::all;
    // Of an effect: it does not fly, but is drawn all along its way, this many map pixels apart.
    float spacing = 0;
};

Staging staging_from(const TomlValue& entry);

} // namespace craterline
