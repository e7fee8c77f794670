#pragma once

#include "art/art_file.hpp"
#include "base/grid.hpp"

namespace craterline {

// Square pictures of ground, by number. Any number of threads may decode them.
class TileSheet {
public:
    static Result<TileSheet> open(const FileTree& files, const std::string& path);

    // A frame comes from the first of the files that has it.
    void add(ArtFile file) { files_.push_back(std::move(file)); }
    bool empty() const { return files_.empty(); }
    bool has(std::size_t frame) const { return file_with(frame) != nullptr; }
    // Fills a square of any level. A frame that it lacks is black.
    void paint(std::size_t frame, ImageView out) const;

private:
    const ArtFile* file_with(std::size_t frame) const;

    std::vector<ArtFile> files_;
};

// The 37 frames that soften the border of creep.
class CreepEdges {
public:
    // Where the frames of a classic GRP lie in their tile; none if the data lacks the file.
    static Result<std::vector<TexelPoint>> read_offsets(const FileTree& files, const std::string& path);
    // A .dds.grp, whose frames have no offsets of their own.
    static Result<CreepEdges> open(const FileTree& files, const std::string& path, std::span<const TexelPoint> offsets);
    static Result<CreepEdges> open_classic(const FileTree& files, const std::string& path, const std::string& palette);

    void paint_over(int frame, ImageView tile) const;

private:
    CreepEdges(ArtFile art, std::vector<TexelPoint> corners) : art_(std::move(art)), corners_(std::move(corners)) {}

    ArtFile art_;
    std::vector<TexelPoint> corners_; // in the tile, in the art's texels
};

// Ready-made ground for one map.
struct TileArt {
    TileSheet sheet;
    TileGrid<std::uint16_t> frames;        // of the sheet, for each tile of the map
    std::vector<std::size_t> creep_frames; // its plain fills and then its rare ones; empty when it has no creep
    std::optional<CreepEdges> creep_edges;
};

} // namespace craterline
