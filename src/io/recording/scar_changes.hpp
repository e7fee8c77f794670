#pragma once

#include <unordered_map>
#include <unordered_set>

#include "io/recording/columns.hpp"
#include "scene/frame.hpp"

// How the scars of the ground, and then those that each player knows, differ from the frame before. Each map that
// differs is its number (0, or a player's id plus 1) and a count of tiles. Each tile is its distance from the one
// before and a count of records, or -1 for "as on the ground". Each record is its number less that of the one before,
// and the first time after a keyframe also its content.
namespace craterline::recording {

class ScarEncoder {
public:
    ByteBuffer change_to(const Frame& now);

private:
    void append_tile(ByteBuffer& to, const ScarMap::Entry& scars, Value& last_number);

    std::array<ScarMap, 1 + limits::players> before_;
    std::unordered_set<std::uint32_t> written_;
};

class ScarDecoder {
public:
    void apply(Bytes change, Frame& frame, Faults& faults);

private:
    ScarMap::Entry read_tile(ValueReader& reader, TilePoint tile, const Frame& frame, Value& last_number,
                             Faults& faults);

    std::unordered_map<Value, std::shared_ptr<const ScarRecord>> records_;
};

} // namespace craterline::recording
