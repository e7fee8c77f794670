#pragma once

#include <span>

#include "art/symbols.hpp"
#include "draw/draw_list.hpp"
#include "view/camera.hpp"
#include "view/look.hpp"
#include "view/visuals/visuals.hpp"

namespace craterline {

// What must be posed for that camera.
Viewpoint viewpoint_of(const Camera& camera);

// Turns visuals into draw items, from the back to the front.
class SpriteLayer {
public:
    // What an item shows.
    struct Origin {
        const SpriteSlot* slot = nullptr; // null for a fill
        ScreenPoint anchor;
        const SeenUnit* unit = nullptr; // when it is that unit's body, as against its shadow, circle or bar
        int ground_line = INT32_MAX;    // rows from here down are buried
    };

    SpriteLayer(Symbols& symbols, ArtCache& cache) : symbols_(symbols), cache_(cache) {}

    // Pins the art and lists the items, which are incomplete until the cache has filled its orders and `attach` has
    // run. `visuals` were posed from above, unless the style is symbols.
    void arrange(const Snapshot& seen, Visuals& visuals, const Camera& camera, Style style,
                 std::span<const UnitId> selected, std::vector<DrawItem>& items);
    void attach(std::vector<DrawItem>& items) const;
    // One for each item.
    std::span<const Origin> origins() const { return origins_; }

private:
    class Arranger;

    Symbols& symbols_;
    ArtCache& cache_;
    std::vector<std::uint64_t> order_; // depth above, and an index below
    std::vector<Origin> origins_;
    std::vector<ArtImage::Request> requests_;
};

} // namespace craterline
