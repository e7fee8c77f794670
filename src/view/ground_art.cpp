#include "view/ground_art.hpp"

#include <numeric>

#include <fmt/core.h>

#include "formats/cv5.hpp"
#include "view/creep_look.hpp"

namespace craterline {

GroundArt::GroundArt(TileSheet creep_fills, CreepEdges creep_edges)
    : creep_fills_(std::move(creep_fills)),
      creep_frames_(plain_creep_fills + rare_creep_fills),
      creep_edges_(std::move(creep_edges)) {
    std::iota(creep_frames_.begin(), creep_frames_.end(), 0);
}

Result<GroundArt> GroundArt::open(const std::shared_ptr<const Terrain>& terrain, const FileTree& files) {
    Result<TileSheet> fills = TileSheet::open(files, "ground/creep.dds.vr4");
    if (!fills) { return fail(fills.error()); }
    Result<CreepEdges> edges = CreepEdges::open(files, "ground/creep.dds.grp", "ground/creep.grp");
    if (!edges) { return fail(edges.error()); }
    GroundArt art(std::move(*fills), std::move(*edges));

    const std::string stem = fmt::format("TileSet/{}", mood_names[static_cast<std::size_t>(terrain->mood)]);
    for (const std::string tier : {"", "HD2/", "SD/"}) {
        if (terrain->tile_ids.empty() || !files.contains(tier + stem + ".dds.vr4")) { continue; }
        if (const Result<void> used = art.use_tileset(*terrain, files, stem, tier); !used) {
            return fail(used.error());
        }
        return art;
    }
    Result<GroundPainter> painter = GroundPainter::create(terrain, files);
    if (!painter) { return fail(painter.error()); }
    art.painter_.emplace(std::move(*painter));
    return art;
}

Result<void> GroundArt::use_tileset(const Terrain& terrain, const FileTree& files, const std::string& stem,
                                    const std::string& tier) {
    Result<TileSheet> sheet = TileSheet::open(files, tier + stem + ".dds.vr4");
    if (!sheet) { return fail(sheet.error()); }
    const Result<File> table = files.read(stem + ".cv5");
    const Result<Cv5> groups = table ? parse_cv5(*table) : fail(table.error());
    if (!groups) { return fail(groups.error()); }

    megatiles_ = TileGrid<std::uint16_t>(terrain.tiles());
    for_each_point(megatiles_.bounds(),
                   [&](TilePoint tile) { megatiles_[tile] = groups->megatile_of(terrain.tile_ids[tile]); });
    shared_tile_count_ = std::ranges::max(megatiles_.values()) + 1;
    tileset_ = std::move(*sheet);

    // One tileset has no creep of its own, and keeps the built-in art.
    if (groups->creep_megatiles().front() == 0) { return {}; }
    creep_fills_ = *tileset_;
    std::ranges::copy(groups->creep_megatiles(), creep_frames_.begin());
    if (files.contains(tier + stem + ".dds.grp")) {
        Result<CreepEdges> edges = CreepEdges::open(files, tier + stem + ".dds.grp", stem + ".grp");
        if (!edges) { return fail(edges.error()); }
        creep_edges_ = std::move(*edges);
    }
    return {};
}

void GroundArt::paint(TilePoint tile, ImageView out) const {
    if (tileset_) {
        tileset_->paint(megatiles_[tile], out);
    } else {
        painter_->paint(tile, out);
    }
}

std::size_t GroundArt::resident_bytes() const {
    return painter_ ? painter_->resident_bytes() : megatiles_.values().size_bytes();
}

} // namespace craterline
