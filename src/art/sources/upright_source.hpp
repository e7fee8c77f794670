#pragma once

#include "art/sources/art_source.hpp"
#include "scene/mosaic.hpp"

namespace craterline {

// The things that stand on a map that brings its own art. It has no art for units.
class UprightSource final : public ArtSource {
public:
    bool has(const std::string& /*name*/) override { return false; }
    TypeArt open(const std::string& /*name*/) override { return {}; }
    void use_terrain(const Terrain& terrain) override;
    void pose_scenery(const Snapshot& seen, const Viewpoint& viewpoint, PosedSprites& out) override;
    void pose(const SeenUnit& /*unit*/, const TypeArt& /*art*/, const Viewpoint& /*viewpoint*/,
              PosedSprites& /*out*/) override {}

private:
    struct FigureImage {
        std::unique_ptr<ArtImage> image;
        const Mosaic::Animation* animation = nullptr; // whose steps are its frames
    };
    const std::vector<FigureImage>& images_of(std::uint32_t number);

    std::shared_ptr<const Mosaic> mosaic_;
    std::vector<std::vector<FigureImage>> images_; // of each figure, once it has been seen
    int reach_ = 0;                                // of any figure from its foot, north or south
};

} // namespace craterline
