#pragma once

#include "art/sources/art_source.hpp"
#include "art/sources/starcraft/install.hpp"

namespace craterline::starcraft {

// The art of an extracted install: the types `starcraft:N` as their scripts pose them, a feed's own sprites, a map's
// decorations, and its tileset.
class StarcraftSource final : public ArtSource {
public:
    StarcraftSource(FileTree files, Warn warn) : files_(std::move(files)), warn_(std::move(warn)) {}

    bool has(const std::string& name) override;
    TypeArt open(const std::string& name) override;
    void use_terrain(const Terrain& terrain) override;
    std::optional<TileArt> tile_art(const Terrain& terrain) override;
    void pose_scenery(const Snapshot& seen, const Viewpoint& viewpoint, PosedSprites& out) override;
    void pose(const SeenUnit& unit, const TypeArt& art, const Viewpoint& viewpoint, PosedSprites& out) override;
    UnitMarks marks_of(const SeenUnit& unit, const TypeArt& art) override;

private:
    // Whatever the data holds of one, which may be nothing. It is not opened before it is needed.
    Install& install();
    void pose_decorations(const Snapshot& seen, MapRect area, PosedSprites& out);
    void pose_given_sprites(const Snapshot& seen, const Viewpoint& viewpoint, PosedSprites& out);

    FileTree files_;
    Warn warn_;
    std::optional<Install> install_;
    int tileset_ = 0;
};

} // namespace craterline::starcraft
