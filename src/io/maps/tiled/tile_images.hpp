#pragma once

#include "base/image.hpp"
#include "formats/tiled/map.hpp"

namespace craterline::tiled {

// Decodes each of a map's images when it is first asked for. What it gives lasts as long as it does.
class TileImages {
public:
    TileImages(const Opener& open, const Warn& warn) : open_(open), warn_(warn) {}

    // Empty for one that cannot be read, which is warned of once. Only passing a limit is an error.
    Result<ConstImageView> image(const Picture& picture);
    // The same, and neither flipped nor animated. None for a tile that its tileset lacks.
    Result<std::optional<ConstImageView>> tile(TileUse use);

private:
    const Opener& open_;
    const Warn& warn_;
    std::map<std::tuple<std::string, const void*, std::optional<Pixel>>, Image> images_;
    std::size_t texels_ = 0;
};

} // namespace craterline::tiled
