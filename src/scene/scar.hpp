#pragma once

#include <array>
#include <memory>
#include <string_view>
#include <vector>

#include "base/coordinates.hpp"
#include "scene/players.hpp"

namespace craterline {

using Tick = std::int32_t;

// The names are public, and recordings store the numbers.
enum class ScarKind : std::uint8_t { crater, burn, blood, footprint };
constexpr std::array<std::string_view, 4> scar_names{"crater", "burn", "blood", "footprint"};

struct Scar {
    ScarKind kind = ScarKind::crater;
    MapPoint at;
    int radius = 16; // of a crater's rim, or half a footprint's length
    int heading = 0; // of a footprint's toes, in degrees from 0 to 359

    // What it throws about lies within this distance.
    int reach() const { return 2 * radius; }
    TileRect tiles() const { return tiles_under(MapRect::at(at, {}).grown(reach())); }

    friend bool operator==(const Scar&, const Scar&) = default;
};

// A scar with its outcome, so that later rules cannot reinterpret it.
struct ScarRecord {
    Scar scar;
    Tick tick = 0;
    std::uint32_t number = 0; // later ones have higher numbers
    std::vector<TilePoint> made_rocky;
    PlayerMask hidden_from = 0; // only for settling what each player has seen, which is what recordings hold

    friend bool operator==(const ScarRecord& a, const ScarRecord& b) {
        return a.scar == b.scar && a.tick == b.tick && a.number == b.number && a.made_rocky == b.made_rocky;
    }
};

// Those that touch one tile, oldest first.
using TileScars = std::vector<std::shared_ptr<const ScarRecord>>;

} // namespace craterline
