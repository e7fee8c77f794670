#include "view/ground_art.hpp"

#include <atomic>
#include <numeric>

#include <fmt/core.h>

#include "formats/cv5.hpp"
#include "view/paint/landscape.hpp"

namespace craterline {
namespace {

unsigned difference(Pixel a, Pixel b) {
    const auto apart = [](unsigned one, unsigned other) { return std::max(one, other) - std::min(one, other); };
    return apart(red_of(a), red_of(b)) + apart(green_of(a), green_of(b)) + apart(blue_of(a), blue_of(b));
}

} // namespace

GroundArt::GroundArt(TileSheet creep_fills, CreepEdges creep_edges, ScarStamp scars)
    : creep_fills_(std::move(creep_fills)),
      creep_frames_(plain_creep_fills + rare_creep_fills),
      creep_edges_(std::move(creep_edges)),
      scars_(std::move(scars)) {
    std::iota(creep_frames_.begin(), creep_frames_.end(), 0);
}

Result<GroundArt> GroundArt::open(const std::shared_ptr<const Terrain>& terrain, const FileTree& files, bool gore) {
    Result<TileSheet> fills = TileSheet::open(files, "ground/creep.dds.vr4");
    if (!fills) { return fail(fills.error()); }
    Result<CreepEdges> edges = CreepEdges::open(files, "ground/creep.dds.grp", "ground/creep.grp");
    if (!edges) { return fail(edges.error()); }
    Result<ScarStamp> scars = ScarStamp::open(terrain, files);
    if (!scars) { return fail(scars.error()); }
    GroundArt art(std::move(*fills), std::move(*edges), std::move(*scars));
    art.gore_ = gore;
    art.columns_ = terrain->tiles().width;
    art.colors_.resize(terrain->tiles().area());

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
    colors_.resize(shared_tile_count_);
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

void GroundArt::paint(TilePoint tile, ImageView out, const ScarMap::Entry& scars, int creep) const {
    const auto stamp_all = [&](ImageView pixels) {
        if (!scars) { return; }
        ScarCanvas canvas(TileRect::at(tile, {1, 1}), pixels.width);
        canvas.attach(tile, pixels);
        for (const auto& record : *scars) { stamp(*record, canvas); }
    };
    if (tileset_) {
        tileset_->paint(megatiles_[tile], out);
        stamp_all(out);
        if (creep != 0) { creep_edges_.paint_over(creep - 1, out); }
        return;
    }
    const CreepAround around{static_cast<std::uint16_t>(creep)};
    painter_->paint(tile, out, around);
    if (around.none()) { return stamp_all(out); }
    if (around.all() || !scars) { return; }

    // The painter lights creep and ground together, so scars go under the creep by showing where it changed nothing.
    Image bare(out.size());
    painter_->paint(tile, bare.view());
    Image scarred = bare;
    stamp_all(scarred.view());
    for_each_point(ScreenRect::of(out.size()), [&](ScreenPoint at) {
        Pixel& pixel = out.at(at.x, at.y);
        if (scarred.at(at.x, at.y) == bare.at(at.x, at.y)) { return; }
        const unsigned hidden = std::min(5 * difference(pixel, bare.at(at.x, at.y)), 255U);
        pixel = over(scale(pixel, hidden), scarred.at(at.x, at.y));
    });
}

Pixel GroundArt::color_of(TilePoint tile) const {
    // Threads that race here work out the same colour.
    const std::atomic_ref known(colors_[shared_tile(tile).value_or(tile.y * columns_ + tile.x)]);
    Pixel color = known.load(std::memory_order_relaxed);
    if (color == 0) {
        paint(tile, {&color, 1, 1, 1});
        known.store(color, std::memory_order_relaxed);
    }
    return color;
}

void GroundArt::stamp(const ScarRecord& record, const ScarCanvas& canvas) const {
    if (shows(record.scar)) { scars_.stamp(record, color_of(tile_at(record.scar.at)), canvas); }
}

CellGrid<std::int16_t> GroundArt::heights(const Terrain& terrain) const {
    return painter_ ? painter_->heights() : paint::shape_landscape(terrain).heights;
}

std::size_t GroundArt::resident_bytes() const {
    return painter_ ? painter_->resident_bytes() : megatiles_.values().size_bytes();
}

} // namespace craterline
