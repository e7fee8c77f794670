#pragma once

#include "art/sources/starcraft/images.hpp"
#include "art/sources/starcraft/keyframes.hpp"

namespace craterline::starcraft {

// How a unit type is drawn with the game's art.
struct UnitArt {
    UnitRow row;
    SpriteRow sprite;
    bool is_mineral_field = false;
    std::optional<int> turret_image;
};

// The art of an extracted StarCraft install, as far as the data folders hold one.
class Install {
public:
    // Warns once of all that an install lacks; with no part of one, of nothing.
    Install(const FileTree& files, const Warn& warn);
    Install(const Install&) = delete;
    Install& operator=(const Install&) = delete;

    const Tables& tables() const { return tables_; }
    Images& images() { return images_; }

    // Null unless the install has the tables, and art for the unit's body and turret.
    const UnitArt* unit(int id);
    // The tables can pose. The reel lasts until the next call of `use_tileset` or `make_room`.
    const Keyframes& keyframes(const AnimationRequest& request);
    bool has_animation(int image, Animation animation) const;

    // By its number. No sprite of these images may be in the cache.
    void use_tileset(int tileset);
    // Between pictures. Reels are quickly made again, so all are dropped when they grow too many.
    void make_room();

private:
    const Keyframes& recorded(const AnimationRequest& request);

    Warn warn_;
    Tables tables_;
    Images images_;
    int tileset_ = 0;
    std::map<int, std::optional<UnitArt>> units_;
    std::map<AnimationRequest, Keyframes> keyframes_;
    std::size_t keyframe_bytes_ = 0;
    bool has_warned_of_scripts_ = false;
};

} // namespace craterline::starcraft
