#pragma once

#include "art/posed_sprites.hpp"
#include "art/staging.hpp"
#include "art/tile_art.hpp"

namespace craterline {

class ArtSource;

// How a type is drawn.
struct TypeArt {
    ArtSource* source = nullptr; // null when there is no art
    int id = 0;                  // the source's own number for it
    const SpriteSet* sprites = nullptr;
    float scale = 1;
    Pixel tint = 0;
    const Staging* staging = nullptr;
    int reach = 0;            // of its images from its position, in map pixels before scaling
    bool is_scripted = false; // its source poses it and plays its death, and `sprites` only times its shots

    // As a rule, one for each turn of the attack clip.
    float ticks_between_shots() const;
};

// With the unit's own scale, in steps, so that units of nearly one size share their sprites.
inline float scale_of(const SeenUnit& unit, const TypeArt& art) {
    if (unit.scale == 1) { return art.scale; }
    const float exact = std::clamp(art.scale * unit.scale, 1.0F / 16, static_cast<float>(most_art_scale));
    const float steps = exact < 2 ? 16 : 4;
    return static_cast<float>(round_to_int(exact * steps)) / steps;
}

// A source's own selection circle and health bar. Lengths are map pixels.
struct UnitMarks {
    struct BoxedBar {
        int width = 0, below = 0;
    };

    ArtImage* circle = nullptr; // null for the usual one
    int circle_below = 0;
    bool has_bar = true;
    std::optional<BoxedBar> boxed_bar;
};

// One way that art is stored. The views know of none but through this.
class ArtSource {
public:
    ArtSource() = default;
    ArtSource(const ArtSource&) = delete;
    ArtSource& operator=(const ArtSource&) = delete;
    virtual ~ArtSource() = default;

    virtual bool has(const std::string& name) = 0;
    // What cannot be read is warned of, and has no source.
    virtual TypeArt open(const std::string& name) = 0;

    // No sprite of its images may be in the art cache.
    virtual void use_terrain(const Terrain& /*terrain*/) {}
    // None when the ground is to be painted.
    virtual std::optional<TileArt> tile_art(const Terrain& /*terrain*/) { return std::nullopt; }

    // Starts a picture, with whatever it shows that is no unit's pose.
    virtual void pose_scenery(const Snapshot& /*seen*/, const Viewpoint& /*viewpoint*/, PosedSprites& /*out*/) {}
    // A pure function of its arguments, so that seeking gives what playing gives.
    virtual void pose(const SeenUnit& unit, const TypeArt& art, const Viewpoint& viewpoint, PosedSprites& out) = 0;
    virtual UnitMarks marks_of(const SeenUnit& /*unit*/, const TypeArt& /*art*/) { return {}; }
};

} // namespace craterline
