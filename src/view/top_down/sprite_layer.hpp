#pragma once

#include <span>

#include "art/appearance.hpp"
#include "art/symbols.hpp"
#include "view/visuals/staged_effects.hpp"

namespace craterline {

// Turns the units, effects and sprites of a Snapshot into draw items, in StarCraft's order.
class SpriteLayer {
public:
    // What an item shows.
    struct Origin {
        const SpriteSlot* slot = nullptr; // null for a fill
        ScreenPoint anchor;
        const SeenUnit* unit = nullptr; // when it is that unit's body, as against its shadow, circle or bar
        int ground_line = INT32_MAX;    // rows from here down are buried
    };

    // Shadows and selection circles lie on the ground.
    enum class Shows : std::uint8_t { all, ground_marks };

    SpriteLayer(ArtSet& art, Symbols& symbols, ArtCache& cache, Shows shows = Shows::all)
        : looks_(art), installed_(art), symbols_(symbols), cache_(cache), shows_(shows) {}

    // Pins the art and lists the items, which are incomplete until the cache has filled its orders and `attach` has
    // run.
    void arrange(const Snapshot& seen, const Camera& camera, std::span<const UnitId> selected,
                 std::vector<DrawItem>& items);
    void attach(std::vector<DrawItem>& items) const;

    // One for each item.
    std::span<const Origin> origins() const { return origins_; }

private:
    enum class Part : std::uint8_t { body, turret, effect, install_sprite };
    class Arranger;

    TypeArtTable looks_;
    InstallSprites installed_;
    Symbols& symbols_;
    ArtCache& cache_;
    Shows shows_;
    std::vector<StagedEffect> effects_;
    std::vector<std::uint64_t> order_;
    std::vector<Origin> origins_;
    std::vector<ArtImage::Request> requests_;
};

} // namespace craterline
