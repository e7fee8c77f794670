#pragma once

#include <span>
#include <unordered_set>

#include "art/appearance.hpp"
#include "art/sprite_set.hpp"
#include "art/staging.hpp"

namespace craterline {

// What a picture looks at, and from where.
struct Viewpoint {
    MapRect area;                   // what reaches into it must be posed; what does not may be
    std::optional<MapPosition> eye; // on the ground; none from above
    std::optional<UnitId> inside;   // that unit's shots come at once and go where it aims

    // The way that the viewer faces a place, in degrees. From above that is north.
    float bearing_to(MapPosition at) const { return eye ? heading_towards(*eye, at) : 0; }
};

struct PosedImage {
    ArtImage* image = nullptr;
    FrameChoice choice;
    MapPosition offset; // from the sprite's position
    int reach = 0;      // from there, in the image's HD texels
    LayerMode mode = LayerMode::normal;
    bool clickable = true;
    Appearance appearance;
};

// Images that are sorted as one.
struct PosedSprite {
    enum class Part : std::uint8_t {
        body,
        turret,
        mound,  // over a unit that has burrowed
        marker, // in place of art that is missing, so it has no images
    };

    const SeenUnit* unit = nullptr; // null for a decoration, for remains, and for what else a feed sends
    MapPosition at;
    int elevation = ground_elevation;
    Part part = Part::body;
    bool is_over_body = false; // so it is drawn after every body at the same depth
    bool carries_bar = false;  // it is the last of its unit's
    float scale = 1;
    Pixel tint = 0;
    float sunk = 0; // into the ground, from 0 to 1

    // From the ground: the art, if it is a sprite set, and whether that was drawn for eye level.
    const SpriteSet* sprites = nullptr;
    bool is_upright = false;
    bool stands_on_anchor = false; // `at` is its foot on the ground, and so is the anchor of each of its images

    std::uint32_t first_image = 0, image_count = 0;
};

// What stands in place of a sprite from the ground.
struct PosedModel {
    const SeenUnit* unit = nullptr;
    const SpriteSet* sprites = nullptr; // has the model
    int clip = 0;
    float step = 0;           // may lie between two
    float ticks_per_step = 0; // 0 if it does not move
    float scale = 1;
    Pixel tint = 0;
    Appearance appearance;
    bool is_mound = false;
    const Staging* staging = nullptr;
};

// All that the art sources have posed for one picture.
class PosedSprites {
public:
    void clear() {
        sprites_.clear();
        images_.clear();
        models_.clear();
        given_units_.clear();
        deaths_are_given_ = false;
    }
    // The reference lasts until the next sprite is begun.
    PosedSprite& begin_sprite(const SeenUnit* unit, MapPosition at, int elevation) {
        PosedSprite& sprite = sprites_.emplace_back(unit, at, elevation);
        sprite.first_image = static_cast<std::uint32_t>(images_.size());
        return sprite;
    }
    // In front of those that the last sprite has. It is filled in place: copying a struct that was just written field
    // by field stalls the processor.
    PosedImage& add_image() {
        ++sprites_.back().image_count;
        return images_.emplace_back();
    }

    void add_model(const PosedModel& model) { models_.push_back(model); }

    std::span<const PosedModel> models() const { return models_; }
    std::span<const PosedSprite> sprites() const { return sprites_; }
    // Back first.
    std::span<const PosedImage> images_of(const PosedSprite& sprite) const {
        return std::span(images_).subspan(sprite.first_image, sprite.image_count);
    }

    // A feed may pose its own sprites. They then show all that a unit does, its shots and its death included.
    void note_given_deaths() { deaths_are_given_ = true; }
    void note_given(UnitId unit) { given_units_.insert(unit); }
    bool is_given(const SeenUnit& unit) const {
        return deaths_are_given_ && unit.presence != Presence::remembered &&
               (unit.presence == Presence::dying || given_units_.contains(unit.id));
    }

private:
    std::vector<PosedSprite> sprites_;
    std::vector<PosedImage> images_;
    std::vector<PosedModel> models_;
    std::unordered_set<UnitId> given_units_;
    bool deaths_are_given_ = false;
};

} // namespace craterline
