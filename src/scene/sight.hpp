#pragma once

#include <unordered_map>

#include "scene/frame.hpp"

namespace craterline {

// Which tiles units see. Sight is a disc of tiles; on the ground it stops at higher ground and at what blocks it.
class Sight {
public:
    // All that decides which tiles a unit sees.
    struct Gaze {
        TilePoint tile;
        std::int16_t range = -1; // in tiles; negative if it sees nothing
        std::int16_t level = 0;

        friend bool operator==(const Gaze&, const Gaze&) = default;
    };
    struct Span {
        std::uint16_t row, left, right;
    };

    explicit Sight(const Terrain& terrain);

    // Up to `sight` map pixels away.
    Gaze gaze_from(MapPoint from, int sight, bool flying) const;
    // Good until the next call.
    std::span<const Span> spans_of(Gaze gaze);
    // Adds `players` to each tile that is seen from there.
    void reveal(MapPoint from, int sight, bool flying, PlayerMask players, TileGrid<PlayerMask>& visible);

private:
    std::vector<Span> trace(TilePoint eye, int range, int level) const;

    const Terrain& terrain_;
    TileGrid<std::uint8_t> barrier_; // the level from which one sees across each tile
    int highest_barrier_ = 0;
    std::vector<Span> disc_;
    // Most units stand still, or where another has stood.
    std::unordered_map<std::uint64_t, std::vector<Span>> traced_;
    std::size_t traced_spans_ = 0;
};

} // namespace craterline
