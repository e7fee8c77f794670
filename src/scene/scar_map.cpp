#include "scene/scar_map.hpp"

namespace craterline {

const ScarMap::Entry ScarMap::none;

void ScarMap::set(TilePoint tile, Entry scars) {
    rows_.resize(std::max<std::size_t>(rows_.size(), tile.y + 1));
    std::shared_ptr<std::vector<Entry>>& entries = rows_[tile.y];
    if (entries.use_count() != 1) {
        entries = std::make_shared<std::vector<Entry>>(row(tile.y).begin(), row(tile.y).end());
    }
    entries->resize(std::max<std::size_t>(entries->size(), tile.x + 1));
    (*entries)[tile.x] = records_of(scars).empty() ? nullptr : std::move(scars);
}

bool ScarMap::operator==(const ScarMap& other) const {
    bool same = true;
    for_each_change(other, [&](TilePoint tile) {
        same = same && continues((*this)[tile], other[tile]) && continues(other[tile], (*this)[tile]);
    });
    return same;
}

bool continues(const ScarMap::Entry& later, const ScarMap::Entry& earlier) {
    const auto first = records_of(earlier);
    return first.size() <= records_of(later).size() &&
           std::equal(first.begin(), first.end(), records_of(later).begin(),
                      [](const auto& a, const auto& b) { return a == b || *a == *b; });
}

} // namespace craterline
