#pragma once

#include "view/first_person/billboard_cache.hpp"
#include "view/first_person/light_map.hpp"
#include "view/first_person/standing.hpp"
#include "view/visuals/visuals.hpp"

namespace craterline {

// Stands up what is flat, facing the eye: effects, art that has no model, and health bars.
class BillboardLayer {
public:
    explicit BillboardLayer(ArtCache& cache) : cache_(cache) {}

    // Pins the art. `visuals` were posed from the eye, and `scene` has its lens and air. Unit `hidden` is left out.
    void arrange(const Snapshot& seen, const Visuals& visuals, std::optional<UnitId> hidden, const HeightField& heights,
                 const solid::Frustum& frustum, const solid::Scene& scene);
    // Those of the art that it has arranged.
    std::span<const BarPlace> bar_places() const { return bar_places_; }
    void add_bar(const BarPlace& place, const solid::Lens& lens);
    // Once the cache has filled its orders.
    void attach(solid::Scene& scene);

    // For each billboard, the unit whose body it is, if any.
    std::span<const SeenUnit* const> bodies() const { return bodies_; }
    std::span<const PointLight> lights() const { return lights_; }

private:
    // A billboard but for its art, which gives its area.
    struct PendingBillboard {
        const BillboardSlot* slot = nullptr; // null for a health bar
        solid::Billboard billboard;
        vec2 anchor{0};  // on the screen
        float texel = 1; // screen pixels, and negative when mirrored
        const SeenUnit* body = nullptr;
        vec2 place{0};
        float lit_area = 0; // of a texel that gives light, in square map pixels
    };
    class Arranger;

    BillboardCache cache_;
    BillboardImage solid_ = BillboardImage::of_one_color(white);
    std::vector<PendingBillboard> pending_;
    std::vector<std::pair<float, std::size_t>> order_;
    std::vector<BarPlace> bar_places_;
    std::vector<const SeenUnit*> bodies_;
    std::vector<PointLight> lights_;
};

} // namespace craterline
