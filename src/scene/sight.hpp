#pragma once

#include <unordered_map>

#include "scene/frame.hpp"

namespace craterline {

// Which tiles units see. Sight is a disc of tiles; on the ground it stops at higher ground and at what blocks it.
class Sight {
public:
    explicit Sight(const Terrain& terrain);

    // Adds `players` to each tile that is seen from there, up to `sight` map pixels away.
    void reveal(MapPoint from, int sight, bool flying, PlayerMask players, TileGrid<PlayerMask>& visible);

private:
    struct Span {
        std::uint16_t row, left, right;
    };
    std::vector<Span> trace(TilePoint eye, int range, int level) const;

    const Terrain& terrain_;
    TileGrid<std::uint8_t> barrier_; // the level from which one sees across each tile
    // Most units stand still, or where another has stood.
    std::unordered_map<std::uint64_t, std::vector<Span>> traced_;
    std::size_t traced_spans_ = 0;
};

} // namespace craterline
