#pragma once

#include "base/image.hpp"
#include "scene/snapshot.hpp"

namespace craterline {

// The ground of a whole map in the size of a small picture, kept until a scar or creep changes it. Resampling would
// cost several times as much as all the rest of such a picture.
class FittedGround {
public:
    // `paint` fills a new one. What this gives lasts until the next call.
    template <class Paint>
    ConstImageView of(const Snapshot& seen, Size size, bool is_animated, const Paint& paint) {
        auto kept = std::ranges::find_if(
            kept_, [&](const Kept& own) { return own.viewer == seen.viewer && own.image.size() == size; });
        bool is_stale = is_animated || kept == kept_.end();
        if (kept == kept_.end()) {
            constexpr std::size_t most_kept = 8; // so that players may take turns
            if (kept_.size() == most_kept) { kept_.erase(kept_.begin()); }
            kept = kept_.insert(kept_.end(), {seen.viewer, Image(size)});
        }
        seen.scars.for_each_change(kept->scars, [&](TilePoint) { is_stale = true; });
        if (is_stale || kept->creep != seen.creep) {
            kept->creep = {}; // in case that it throws
            paint(kept->image.view());
            kept->scars = seen.scars;
            kept->creep = seen.creep;
        }
        return kept->image.view();
    }

private:
    struct Kept {
        std::optional<PlayerId> viewer;
        Image image;
        ScarMap scars;
        TileGrid<std::uint8_t> creep;
    };
    std::vector<Kept> kept_;
};

} // namespace craterline
