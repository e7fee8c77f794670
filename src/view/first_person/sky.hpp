#pragma once

#include "base/error.hpp"
#include "draw/perspective/perspective.hpp"
#include "files/file_tree.hpp"
#include "scene/terrain.hpp"

namespace craterline {

// A mood's sky, by ground/skies.toml: clouds or stars, far hills, and below them the mist that a map ends in.
class SkyPainting {
public:
    static Result<SkyPainting> paint(Mood mood, const FileTree& data, Workers& workers);

    Sky sky() const;
    std::size_t bytes() const { return panorama_.pixels().size_bytes(); }

private:
    Image panorama_;
    Pixel haze_ = black;
};

} // namespace craterline
