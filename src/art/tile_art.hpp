#pragma once

#include <optional>

#include "files/file_tree.hpp"
#include "formats/dds_grp.hpp"

namespace craterline {

// The pictures of a .dds.vr4 or .dds.grp file. Any number of threads may decode them.
class TileSheet {
public:
    static Result<TileSheet> open(const FileTree& files, const std::string& path);

    const std::string& name() const { return file_.name; }
    const DdsGrp& frames() const { return frames_; }
    // Fills a square of any level. A frame past the end is black.
    void paint(std::size_t frame, ImageView out) const;

private:
    TileSheet(File file, DdsGrp frames) : file_(std::move(file)), frames_(std::move(frames)) {}

    File file_;
    DdsGrp frames_;
};

// The 37 frames that soften the border of creep.
class CreepEdges {
public:
    // `offsets_path` names the classic GRP whose frames say where these lie; it need not exist.
    static Result<CreepEdges> open(const FileTree& files, const std::string& path, const std::string& offsets_path);

    void paint_over(int frame, ImageView tile) const;

private:
    CreepEdges(TileSheet sheet, std::vector<TexelPoint> corners)
        : sheet_(std::move(sheet)), corners_(std::move(corners)) {}

    TileSheet sheet_;
    std::vector<TexelPoint> corners_; // in the tile, in the sheet's texels
};

} // namespace craterline
