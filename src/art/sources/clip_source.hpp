#pragma once

#include <map>
#include <set>

#include "art/pose.hpp"
#include "art/sources/art_source.hpp"

namespace craterline {

// A source whose art is a SpriteSet, which the engine poses. From the ground it is "low/NAME" if there is that, and
// else its model, and else its own images standing up.
class ClipSource : public ArtSource {
public:
    // From whichever source has it.
    using ArtFinder = std::function<const TypeArt*(const std::string& name)>;

    void pose(const SeenUnit& unit, const TypeArt& art, const Viewpoint& viewpoint, PosedSprites& out) final;

protected:
    ClipSource(ArtFinder find_art, Warn warn) : warn_(std::move(warn)), find_art_(std::move(find_art)) {}

    // Keeps the set, or warns of why there is none.
    TypeArt adopt(const std::string& name, Result<SpriteSet> sprites, std::size_t layer);
    void warn(const Error& fault) const { warn_(fault); }

private:
    const SpriteSet* from_eye_level(const SpriteSet& from_above);
    void check_clip(const SeenUnit& unit, const SpriteSet& sprites);
    void pose_images(const SeenUnit& unit, const TypeArt& art, const SpriteSet& sprites, const Pose& pose,
                     const Viewpoint& viewpoint, PosedSprites& out);
    const SpriteSet* mound() const;
    void pose_mound(const SeenUnit& unit, bool is_over_body, PosedSprites& out);
    void pose_solid_mound(const SeenUnit& unit, PosedSprites& out);

    Warn warn_;
    ArtFinder find_art_;
    std::deque<SpriteSet> sprite_sets_;
    std::map<const SpriteSet*, const SpriteSet*> from_eye_level_;
    std::set<std::pair<const SpriteSet*, std::string>> missing_clips_;
};

} // namespace craterline
