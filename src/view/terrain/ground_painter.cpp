#include "view/terrain/ground_painter.hpp"

#include <cassert>

#include "view/terrain/landscape/light_variation.hpp"
#include "view/terrain/layers/tile_job.hpp"

namespace craterline {
namespace {

Pixel mean_of(ConstImageView square) {
    unsigned red = 0;
    unsigned green = 0;
    unsigned blue = 0;
    for_each_point(ScreenRect::of(square.size()), [&](ScreenPoint at) {
        red += red_of(square.at(at.x, at.y));
        green += green_of(square.at(at.x, at.y));
        blue += blue_of(square.at(at.x, at.y));
    });
    const unsigned count = square.size().area();
    return rgba((red + count / 2) / count, (green + count / 2) / count, (blue + count / 2) / count);
}

} // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): the callers hold terrain this way, and may hand it over
Result<GroundPainter> GroundPainter::create(std::shared_ptr<const Terrain> terrain, const FileTree& data) {
    paint::Landscape landscape = paint::shape_landscape(*terrain);
    CRL_TRY(auto palette, paint::load_palette(data, terrain->mood, landscape.materials));
    auto map = std::make_shared<paint::PaintedMap>(paint::PaintedMap{std::move(landscape), std::move(palette)});
    paint::vary_light(map->landscape, map->broad, map->fine);
    map->landscape.drop_uniform_fields();
    return GroundPainter(std::move(map));
}

void GroundPainter::paint(TilePoint tile, ImageView out, CreepNeighbours creep) const {
    constexpr int coarsest = material_sides.back();
    assert(out.width == out.height && out.width <= paint::finest_side);
    if (out.width >= coarsest) {
        paint::paint_tile(*map_, tile, creep, props_, out);
        return;
    }
    std::array<Pixel, std::size_t{coarsest} * coarsest> pixels{};
    const ImageView finer{pixels.data(), coarsest, coarsest, coarsest};
    paint::paint_tile(*map_, tile, creep, props_, finer);
    const int span = coarsest / out.width;
    for_each_point(ScreenRect::of(out.size()), [&](ScreenPoint at) {
        out.at(at.x, at.y) = mean_of(finer.part(ScreenRect::at({at.x * span, at.y * span}, {span, span})));
    });
}

std::size_t GroundPainter::resident_bytes() const {
    std::size_t total = map_->landscape.bytes() + map_->broad.bytes() + map_->fine.bytes() + map_->ragged.bytes();
    for (const paint::MaterialStyle& material : map_->palette.styles) {
        total += material.texture ? material.texture->bytes() : 0;
    }
    return total;
}

} // namespace craterline
