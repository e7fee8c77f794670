#pragma once

#include "base/image.hpp"
#include "scene/snapshot.hpp"

namespace craterline {

// What each pixel of a picture shows, as numbers, row by row. Any may be null. They tell only what the viewer knows.
struct Planes {
    static constexpr UnitId no_unit = INT64_MIN;
    static constexpr std::int8_t no_owner = -2, neutral_owner = -1;
    static constexpr std::uint8_t no_terrain = 255;
    static constexpr float ceiling = 256; // map pixels above level 0, from which depth counts in a view from above

    bool has_units() const { return id != nullptr || type != nullptr || owner != nullptr || health != nullptr; }
    bool has_ground() const {
        return visibility != nullptr || terrain != nullptr || height != nullptr || creep != nullptr;
    }
    // The same, that many pixels on.
    Planes from(std::size_t pixel) const;

    UnitId* id = nullptr; // these four are of a living unit that is plainly seen
    std::int32_t* type = nullptr;
    std::int8_t* owner = nullptr;
    float* health = nullptr;
    std::uint8_t* visibility = nullptr; // a TileSight
    std::uint8_t* terrain = nullptr;    // a TerrainKind, as scars have left it
    std::uint8_t* height = nullptr;     // its level
    std::uint8_t* creep = nullptr;
    float* depth = nullptr;
};

// What stands for a unit of a snapshot among pixels; 0 for none, and for one that planes leave out.
inline Pixel label_of(const Snapshot& seen, const SeenUnit* unit) {
    return unit != nullptr && unit->presence == Presence::plain ? static_cast<Pixel>(unit - seen.units.data()) + 1 : 0;
}

// Turns labels into the planes of units. Any thread may write.
class UnitPlanes {
public:
    UnitPlanes(const Snapshot& seen, const Planes& planes);

    void write(std::span<const Pixel> labels, std::size_t first_pixel) const;

private:
    Planes planes_;
    std::vector<UnitId> ids_; // each by label, if its plane is wanted
    std::vector<std::int32_t> types_;
    std::vector<std::int8_t> owners_;
    std::vector<float> healths_;
};

// The planes of the ground and its depth, from above. They have the cell under each column and each row of pixels.
void write_ground_from_above(const Snapshot& seen, std::span<const int> columns, std::span<const int> rows,
                             const Planes& planes);
// All of those but the depth, for pixels that each have a cell of their own.
void write_ground(const Snapshot& seen, std::span<const CellPoint> cells, const Planes& planes);

} // namespace craterline
