#pragma once

#include <span>

#include "scene/scar.hpp"

namespace craterline {

// The scars of each tile. Copies share all that neither has changed, so a snapshot or a player's memory costs little,
// and what differs between two is found without visiting every tile.
class ScarMap {
public:
    using Entry = std::shared_ptr<const TileScars>; // null for none

    const Entry& operator[](TilePoint tile) const {
        const std::span<const Entry> entries = row(tile.y);
        return static_cast<std::size_t>(tile.x) < entries.size() ? entries[tile.x] : none;
    }
    void set(TilePoint tile, Entry scars);

    // Visits, row by row, each tile that has been set since one of the two was copied from the other.
    template <class Visit>
    void for_each_change(const ScarMap& before, Visit visit) const {
        const auto rows = static_cast<int>(std::max(rows_.size(), before.rows_.size()));
        for (int y = 0; y < rows; ++y) {
            if (row(y).data() == before.row(y).data()) { continue; }
            const auto columns = static_cast<int>(std::max(row(y).size(), before.row(y).size()));
            for (TilePoint tile{0, y}; tile.x < columns; ++tile.x) {
                if ((*this)[tile] != before[tile]) { visit(tile); }
            }
        }
    }

    // By content.
    bool operator==(const ScarMap& other) const;

private:
    std::span<const Entry> row(int y) const {
        return static_cast<std::size_t>(y) < rows_.size() && rows_[y] ? *rows_[y] : std::span<const Entry>();
    }

    static const Entry none;
    std::vector<std::shared_ptr<std::vector<Entry>>> rows_; // each only as long as it has to be
};

inline std::span<const TileScars::value_type> records_of(const ScarMap::Entry& scars) {
    return scars ? *scars : std::span<const TileScars::value_type>();
}

// Whether `later` is `earlier` with nothing but additions.
bool continues(const ScarMap::Entry& later, const ScarMap::Entry& earlier);

} // namespace craterline
