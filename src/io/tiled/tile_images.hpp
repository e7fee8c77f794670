#pragma once

#include "base/image.hpp"
#include "formats/tiled/map.hpp"

namespace craterline::tiled {

// Decodes each of a map's images when it is first asked for. What it gives lasts as long as it does.
class TileImages {
public:
    explicit TileImages(const Opener& open) : open_(open) {}

    Result<ConstImageView> image(const Picture& picture);
    // Not flipped. A tile that its tileset lacks is an error with no file.
    Result<ConstImageView> tile(TileUse use);

private:
    Result<Image> decode(const Picture& picture);

    const Opener& open_;
    std::map<std::pair<std::string, std::optional<Pixel>>, Image> images_;
    std::size_t texels_ = 0;
};

} // namespace craterline::tiled
