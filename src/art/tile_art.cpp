#include "art/tile_art.hpp"

#include <fmt/core.h>

#include "draw/resample.hpp"
#include "formats/creep_edges.hpp"
#include "formats/grp.hpp"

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

} // namespace

Result<TileSheet> TileSheet::open(const FileTree& files, const std::string& path) {
    Result<File> file = files.read(path);
    if (!file) { return fail(file.error()); }
    Result<DdsGrp> frames = parse_dds_grp(*file);
    if (!frames) { return fail(frames.error()); }
    return TileSheet(std::move(*file), std::move(*frames));
}

void TileSheet::paint(std::size_t frame, ImageView out) const {
    const Image art = frame < frames_.frame_count() ? frames_.decode(frame) : Image();
    resize(art.view(), out);
    for (int y = 0; y < out.height; ++y) {
        for (Pixel& pixel : std::span(out.row(y), out.width)) { pixel = opaque(pixel); }
    }
}

Result<CreepEdges> CreepEdges::open(const FileTree& files, const std::string& path, const std::string& offsets_path) {
    const auto too_few = [](const std::string& file, std::size_t offset, std::size_t count) {
        return fail(error_at_byte(file, offset,
                                  fmt::format("{} frames, and creep edges need {}", count, creep_edge_frame_count)));
    };
    Result<TileSheet> sheet = TileSheet::open(files, path);
    if (!sheet) { return fail(sheet.error()); }
    const DdsGrp& frames = sheet->frames();
    if (frames.frame_count() < creep_edge_frame_count) { return too_few(sheet->name(), 4, frames.frame_count()); }

    std::vector<TexelPoint> offsets;
    if (files.contains(offsets_path)) {
        const Result<File> file = files.read(offsets_path);
        const Result<Grp> classic = file ? parse_grp(*file) : fail(file.error());
        if (!classic) { return fail(classic.error()); }
        if (classic->frames.size() < creep_edge_frame_count) { return too_few(file->name, 0, classic->frames.size()); }
        for (const GrpFrame& frame : classic->frames) { offsets.push_back(frame.offset); }
    }

    std::vector<TexelPoint> corners;
    const int side = tile_side * frames.scale;
    for (std::size_t i = 0; i < creep_edge_frame_count; ++i) {
        const TexelPoint room{side - frames.frame_size(i).width, side - frames.frame_size(i).height};
        corners.push_back(offsets.empty() ? usual_corner(i, room)
                                          : TexelPoint{std::min(frames.scale * offsets[i].x, room.x),
                                                       std::min(frames.scale * offsets[i].y, room.y)});
    }
    return CreepEdges(std::move(*sheet), std::move(corners));
}

void CreepEdges::paint_over(int frame, ImageView tile) const {
    const Image art = sheet_.frames().decode(frame);
    const TexelPoint corner = corners_[frame];
    const int side = tile_side * sheet_.frames().scale;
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
