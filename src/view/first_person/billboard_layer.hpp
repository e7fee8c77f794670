#pragma once

#include "view/first_person/billboard_cache.hpp"
#include "view/first_person/height_field.hpp"
#include "view/visuals/visuals.hpp"

namespace craterline {

// Stands visuals up on the ground, facing the eye.
class BillboardLayer {
public:
    explicit BillboardLayer(ArtCache& cache) : cache_(cache) {}

    // Pins the art. `visuals` were posed from the eye, and `view` has its projection, slices and sky.
    void arrange(const Snapshot& seen, const Visuals& visuals, std::span<const UnitId> selected,
                 const HeightField& height_field, const Perspective& view);
    // Once the cache has filled its orders.
    void attach(Perspective& view);
    // For each billboard, the unit whose body it is, if any.
    std::span<const SeenUnit* const> bodies() const { return bodies_; }

private:
    // A billboard but for its art, which gives its area.
    struct PendingBillboard {
        const BillboardSlot* slot = nullptr; // null for a health bar
        Billboard billboard;
        float depth = 0;
        float column = 0, row = 0;   // of its anchor
        float texel = 1;             // screen pixels, and negative when mirrored
        int ground_line = INT32_MAX; // rows from here down are buried
        const SeenUnit* body = nullptr;
    };
    class Arranger;

    BillboardCache cache_;
    BillboardImage solid_ = BillboardImage::of_one_color(white);
    std::vector<PendingBillboard> pending_;
    std::vector<std::pair<float, std::size_t>> order_;
    std::vector<const SeenUnit*> bodies_;
};

} // namespace craterline
