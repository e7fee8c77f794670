#pragma once

#include <unordered_map>

#include "art/appearance.hpp"
#include "art/art_set.hpp"

namespace craterline {

namespace starcraft {
struct Keyframe;
} // namespace starcraft

// All that one picture draws with a StarCraft install's images: a feed's own sprites, the map's decorations, and units
// as their scripts pose them.
class InstallSprites {
public:
    struct Piece {
        ArtImage* image = nullptr;
        FrameChoice choice;
        MapPoint offset; // from the sprite's position
        RawMode mode;
        bool clickable = true;
    };
    struct Sprite {
        const SeenUnit* unit = nullptr; // whose body or turret it is
        MapPosition at;
        int elevation = ground_elevation;
        bool turret = false;
        bool carries_bar = false; // it is the last of its unit's
        std::size_t first = 0, count = 0;
    };

    // No image is further than this many map pixels from its sprite.
    static constexpr int reach = 384;

    explicit InstallSprites(ArtSet& art) : art_(art) {}

    // Starts a picture of `area` with the decorations and the feed's sprites. Those of a unit are posed for a camera
    // above it, and so are left out from beside.
    void begin(const Snapshot& seen, MapRect area, bool from_beside);
    // Whether the feed's sprites show all that the unit does, its shots and its death included.
    bool feed_shows(const SeenUnit& unit) const {
        return feed_has_art_ && (unit.presence == Presence::dying || fed_units_.contains(unit.id)) &&
               unit.presence != Presence::remembered;
    }
    // One whose look is installed. `bearing` is the way that the viewer faces it.
    void add(const SeenUnit& unit, const TypeArt& look, float bearing = 0);

    std::span<const Sprite> sprites() const { return sprites_; }
    // Back first.
    std::span<const Piece> pieces_of(const Sprite& sprite) const {
        return std::span(pieces_).subspan(sprite.first, sprite.count);
    }

private:
    struct Wearer {
        Sprite sprite;
        Appearance appearance;
        MapPoint offset;
        bool hides_overlays = false;
    };

    bool in_reach(MapPosition at) const { return area_.contains(pixel_at(at)); }
    void find_fed_units(const Snapshot& seen);
    void add_fed(const SeenSprite& shown);
    void add_decorations(const Snapshot& seen);
    void add_shot(const starcraft::Keyframe& keyframe, const Wearer& wearer);
    void add_piece(int id, std::size_t frame, Piece piece);

    ArtSet& art_;
    MapRect area_;
    std::vector<Sprite> sprites_;
    std::vector<Piece> pieces_;
    bool feed_has_art_ = false;
    std::unordered_map<UnitId, const SeenUnit*> fed_units_; // null for one that is not seen
};

} // namespace craterline
