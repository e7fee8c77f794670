#include "view/terrain/ground_art.hpp"

#include <atomic>
#include <numeric>

#include "view/terrain/mosaic_painter.hpp"

namespace craterline {
namespace {

unsigned difference(Pixel a, Pixel b) {
    const auto apart = [](unsigned one, unsigned other) { return std::max(one, other) - std::min(one, other); };
    return apart(red_of(a), red_of(b)) + apart(green_of(a), green_of(b)) + apart(blue_of(a), blue_of(b));
}

} // namespace

GroundArt::GroundArt(TileSheet creep_fills, ScarStamp scars)
    : creep_fills_(std::move(creep_fills)),
      creep_frames_(plain_creep_fills + rare_creep_fills),
      scars_(std::move(scars)) {
    std::iota(creep_frames_.begin(), creep_frames_.end(), 0);
}

Result<GroundArt> GroundArt::open(const std::shared_ptr<const Terrain>& terrain, std::optional<TileArt> tileset,
                                  const FileTree& files, bool gore) {
    CRL_TRY(TileSheet fills, TileSheet::open(files, "ground/creep.dds.vr4"));
    CRL_TRY(ScarStamp scars, ScarStamp::open(terrain, files));
    GroundArt art(std::move(fills), std::move(scars));
    art.gore_ = gore;
    art.columns_ = terrain->tiles().width;
    art.colors_.resize(terrain->tiles().area());

    if (terrain->mosaic || tileset) {
        CRL_TRY(const auto offsets, CreepEdges::read_offsets(files, "ground/creep.grp"));
        CRL_TRY(art.creep_edges_, CreepEdges::open(files, "ground/creep.dds.grp", offsets));
    }
    if (terrain->mosaic) {
        art.mosaic_ = terrain->mosaic;
        art.share(art.mosaic_->tiles);
        if (art.mosaic_->animations.empty()) { return art; }
        for (const Mosaic::Stack& stack : art.mosaic_->stacks) { art.clocks_.emplace_back(*art.mosaic_, stack); }
        return art;
    }
    if (tileset) {
        art.use_tileset(std::move(*tileset));
        return art;
    }
    CRL_TRY(GroundPainter painter, GroundPainter::create(terrain, files));
    art.painter_.emplace(std::move(painter));
    return art;
}

void GroundArt::share(TileGrid<std::uint16_t> tiles) {
    shared_tiles_ = std::move(tiles);
    shared_tile_count_ = std::ranges::max(shared_tiles_.values()) + 1;
    colors_.resize(shared_tile_count_);
}

void GroundArt::use_tileset(TileArt tileset) {
    share(std::move(tileset.frames));
    tileset_ = std::move(tileset.sheet);
    if (tileset.creep_frames.empty()) { return; }
    creep_fills_ = *tileset_;
    creep_frames_ = std::move(tileset.creep_frames);
    if (tileset.creep_edges) { creep_edges_ = std::move(*tileset.creep_edges); }
}

void GroundArt::stamp_all(TilePoint tile, const ScarMap::Entry& scars, ImageView pixels) const {
    if (!scars) { return; }
    ScarCanvas canvas(TileRect::at(tile, {1, 1}), pixels.width);
    canvas.attach(tile, pixels);
    for (const auto& record : *scars) { stamp(*record, canvas); }
}

void GroundArt::paint(TilePoint tile, ImageView out, const ScarMap::Entry& scars, int creep, int frame) const {
    if (!painter_) {
        if (mosaic_) {
            paint_mosaic(*mosaic_, tile, out, frame);
        } else {
            tileset_->paint(shared_tiles_[tile], out);
        }
        stamp_all(tile, scars, out);
        if (creep != 0) { creep_edges_->paint_over(creep - 1, out); }
        return;
    }
    const CreepNeighbours around{static_cast<std::uint16_t>(creep)};
    painter_->paint(tile, out, around);
    if (around.none()) { return stamp_all(tile, scars, out); }
    if (around.all() || !scars) { return; }

    // The painter lights creep and ground together, so scars go under the creep by showing where it changed nothing.
    constexpr unsigned hiding_per_difference = 5;
    Image bare(out.size());
    painter_->paint(tile, bare.view());
    Image scarred = bare;
    stamp_all(tile, scars, scarred.view());
    for_each_point(ScreenRect::of(out.size()), [&](ScreenPoint at) {
        Pixel& pixel = out.at(at.x, at.y);
        if (scarred.at(at.x, at.y) == bare.at(at.x, at.y)) { return; }
        const unsigned hidden = std::min(hiding_per_difference * difference(pixel, bare.at(at.x, at.y)), 255U);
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

TileGrid<Pixel> GroundArt::colors_of_uprights() const {
    return mosaic_ ? mean_of_uprights(*mosaic_) : TileGrid<Pixel>();
}

void GroundArt::stamp(const ScarRecord& record, const ScarCanvas& canvas) const {
    if (shows(record.scar)) { scars_.stamp(record, color_of(tile_at(record.scar.at)), canvas); }
}

GroundArt GroundArt::without_solids() const {
    GroundArt bare = *this;
    if (bare.painter_) { bare.painter_->set_props(paint::Props::shade_of_solids); }
    std::ranges::fill(bare.colors_, 0);
    return bare;
}

std::size_t GroundArt::resident_bytes() const {
    return painter_ ? painter_->resident_bytes() : shared_tiles_.values().size_bytes();
}

} // namespace craterline
