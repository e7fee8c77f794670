#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/coordinates.hpp"

// Which frame of a tileset's creep edges goes over a tile that has no creep itself.
namespace craterline {

// By bit of a neighbour mask, which is set where that neighbour has creep: SE, S, SW, E, W, NE, N, NW.
constexpr std::array<TilePoint, 8> creep_neighbours{
    {{1, 1}, {0, 1}, {-1, 1}, {1, 0}, {-1, 0}, {1, -1}, {0, -1}, {-1, -1}}};

// The bits of a key: the parts of the tile that creep reaches.
namespace creep_key {
constexpr unsigned top_left = 1;
constexpr unsigned top = 2;
constexpr unsigned top_right = 4;
constexpr unsigned bottom_left = 8;
constexpr unsigned bottom = 16;
constexpr unsigned bottom_right = 32;
constexpr unsigned opposite_corners = 64;
} // namespace creep_key

// A diagonal neighbour counts only beside the north or south one, while east and west each reach both their corners.
constexpr unsigned creep_edge_key(std::uint8_t neighbour_mask) {
    const auto has = [&](int bit) { return (neighbour_mask >> bit & 1) != 0; };
    const bool south = has(1);
    const bool east = has(3);
    const bool west = has(4);
    const bool north = has(6);
    const bool top_left = west || (north && has(7));
    const bool top_right = east || (north && has(5));
    const bool bottom_left = west || (south && has(2));
    const bool bottom_right = east || (south && has(0));
    const auto when = [](bool reached, unsigned part) { return reached ? part : 0; };
    return when(top_left, creep_key::top_left) | when(north, creep_key::top) | when(top_right, creep_key::top_right) |
           when(bottom_left, creep_key::bottom_left) | when(south, creep_key::bottom) |
           when(bottom_right, creep_key::bottom_right) |
           when((top_left && bottom_right) || (top_right && bottom_left), creep_key::opposite_corners);
}

constexpr std::size_t creep_edge_frame_count = 37;

// By frame: every key but 0 that some mask gives, in rising order.
constexpr std::array<std::uint8_t, creep_edge_frame_count> creep_edge_keys = [] {
    std::array<bool, 128> occurs{};
    for (unsigned mask = 0; mask < 256; ++mask) { occurs[creep_edge_key(mask)] = true; }
    std::array<std::uint8_t, creep_edge_frame_count> keys{};
    std::size_t frame = 0;
    for (std::size_t key = 1; key < occurs.size(); ++key) {
        if (occurs[key]) { keys[frame++] = key; }
    }
    return keys;
}();

// By neighbour mask.
inline constexpr std::array<std::int16_t, 256> creep_edge_frames = [] {
    std::array<std::int16_t, 256> frames{};
    for (unsigned mask = 0; mask < frames.size(); ++mask) {
        const unsigned key = creep_edge_key(mask);
        frames[mask] = key == 0 ? -1 : std::ranges::lower_bound(creep_edge_keys, key) - creep_edge_keys.begin();
    }
    return frames;
}();

// -1 when the tile has no edge.
constexpr int creep_edge_frame(std::uint8_t neighbour_mask) { return creep_edge_frames[neighbour_mask]; }

} // namespace craterline
