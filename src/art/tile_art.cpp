#include "art/tile_art.hpp"

#include <fmt/core.h>

#include "draw/resample.hpp"
#include "formats/starcraft/art/creep_edges.hpp"
#include "formats/starcraft/art/grp.hpp"

namespace craterline {
namespace {

// With no classic file to say, a frame that has creep on one side only touches that side, and the rest are centred.
TexelPoint usual_corner(std::size_t frame, TexelPoint room) {
    const auto among = [&](std::initializer_list<std::size_t> frames) {
        return std::ranges::find(frames, frame) != frames.end();
    };
    TexelPoint corner{room.x / 2, room.y / 2};
    if (among({0, 1, 2, 3})) { corner.y = 0; }
    if (among({6, 11, 17, 21})) { corner.y = room.y; }
    if (among({4})) { corner.x = 0; }
    if (among({15})) { corner.x = room.x; }
    return corner;
}

Result<ArtFile> open_art(const FileTree& files, const std::string& path) {
    CRL_TRY(const File file, files.read(path));
    return ArtFile::open(file, files);
}

const std::vector<ArtFrame>& frames_of(const ArtFile& art) {
    static const std::vector<ArtFrame> none;
    return art.entries().size() == 1 && !art.entries()[0].layers.empty() ? art.entries()[0].frames : none;
}

Failure too_few_edges(const std::string& file, std::size_t offset, std::size_t count) {
    return fail(
        error_at_byte(file, offset, fmt::format("{} frames, and creep edges need {}", count, creep_edge_frame_count)));
}

} // namespace

Result<TileSheet> TileSheet::open(const FileTree& files, const std::string& path) {
    CRL_TRY(ArtFile art, open_art(files, path));
    TileSheet sheet;
    sheet.add(std::move(art));
    return sheet;
}

const ArtFile* TileSheet::file_with(std::size_t frame) const {
    const auto found = std::ranges::find_if(files_, [&](const ArtFile& file) {
        return frame < frames_of(file).size() && frames_of(file)[frame].size.area() != 0;
    });
    return found == files_.end() ? nullptr : &*found;
}

void TileSheet::paint(std::size_t frame, ImageView out) const {
    const ArtFile* file = file_with(frame);
    const Image art = file ? file->decode(0, frame, 0) : Image();
    resize(art.view(), out);
    for (int y = 0; y < out.height; ++y) {
        for (Pixel& pixel : std::span(out.row(y), out.width)) { pixel = opaque(pixel); }
    }
}

Result<std::vector<TexelPoint>> CreepEdges::read_offsets(const FileTree& files, const std::string& path) {
    std::vector<TexelPoint> offsets;
    if (!files.contains(path)) { return offsets; }
    CRL_TRY(const File file, files.read(path));
    CRL_TRY(const Grp classic, parse_grp(file));
    if (classic.frames.size() < creep_edge_frame_count) { return too_few_edges(file.name, 0, classic.frames.size()); }
    for (const GrpFrame& frame : classic.frames) { offsets.push_back(frame.offset); }
    return offsets;
}

Result<CreepEdges> CreepEdges::open(const FileTree& files, const std::string& path,
                                    std::span<const TexelPoint> offsets) {
    CRL_TRY(ArtFile art, open_art(files, path));
    const std::vector<ArtFrame>& frames = frames_of(art);
    if (frames.size() < creep_edge_frame_count) { return too_few_edges(files.find(path)->name(), 4, frames.size()); }

    std::vector<TexelPoint> corners;
    const int scale = art.scale();
    for (std::size_t i = 0; i < creep_edge_frame_count; ++i) {
        const TexelPoint room{tile_side * scale - frames[i].size.width, tile_side * scale - frames[i].size.height};
        corners.push_back(offsets.empty() ? usual_corner(i, room)
                                          : TexelPoint{std::min(scale * offsets[i].x, room.x),
                                                       std::min(scale * offsets[i].y, room.y)});
    }
    return CreepEdges(std::move(art), std::move(corners));
}

Result<CreepEdges> CreepEdges::open_classic(const FileTree& files, const std::string& path,
                                            const std::string& palette) {
    CRL_TRY(const File file, files.read(path));
    CRL_TRY(std::vector<TexelPoint> corners, read_offsets(files, path));
    CRL_TRY(const File stored, files.read(palette));
    CRL_TRY(const ColorTable colors, parse_wpe(stored));
    CRL_TRY(ArtFile art, ArtFile::of_grp(file, colors, stored.name));
    return CreepEdges(std::move(art), std::move(corners));
}

void CreepEdges::paint_over(int frame, ImageView tile) const {
    const Image art = art_.decode(0, frame, 0);
    const TexelPoint corner = corners_[frame];
    const int side = tile_side * art_.scale();
    Image placed({side, side});
    for_each_point(TexelRect::at(corner, art.size()).clipped(TexelRect::of(placed.size())), [&](TexelPoint at) {
        placed.at(at.x, at.y) = premultiply(art.at(at.x - corner.x, at.y - corner.y));
    });
    Image edge(tile.size());
    resize(placed.view(), edge.view());
    for_each_point(TexelRect::of(tile.size()),
                   [&](TexelPoint at) { tile.at(at.x, at.y) = over(edge.at(at.x, at.y), tile.at(at.x, at.y)); });
}

} // namespace craterline
