#include "view/terrain/ground_painter.hpp"

#include <cassert>

#include "view/terrain/landscape/light_variation.hpp"
#include "view/terrain/layers/creep_layer.hpp"
#include "view/terrain/layers/layers.hpp"

namespace craterline {
namespace {

using namespace paint;

void paint_ground(const Job& job, const CreepCoat* creep, ImageView out) {
    const RampCoat ramps(job);
    const RockCoat rock(job);
    const LiquidCoat liquids(job);
    std::optional<FloorCoat> floor;
    if (!liquids.hides_floor()) { floor.emplace(job); }
    const WallCoat walls(job);
    const PropCoat props(job);
    const BrinkCoat brink(job);
    const LightCoat light(job);
    Strip bare;
    for (int y = 0; y < out.height; ++y) {
        Strip strip = floor ? floor->row(y) : Strip{};
        ramps.apply(strip, y);
        if (brink.shows(y)) { copy_strip(strip, bare, out.width); }
        rock.apply(strip, y);
        liquids.apply(strip, y);
        props.apply(PropCoat::Tier::cliff, strip, y);
        if (brink.shows(y)) { brink.apply(strip, bare, y); }
        walls.apply(strip, y);
        props.apply(PropCoat::Tier::rest, strip, y);
        if (creep != nullptr) { creep->apply(strip, y); }
        light.finish(strip, y, out.row(y));
    }
}

void paint_coats(const Scenery& scenery, TilePoint tile, CreepAround around, ImageView out) {
    const Job job{scenery, tile, Spline(out.width)};
    if (around.none()) {
        paint_ground(job, nullptr, out);
        return;
    }
    const CreepCoat creep(job, around);
    if (!around.all()) {
        paint_ground(job, &creep, out);
        return;
    }
    const LightCoat light(job);
    for (int y = 0; y < out.height; ++y) { light.finish(creep.row(y), y, out.row(y)); }
}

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
    Landscape landscape = shape_landscape(*terrain);
    auto palette = load_palette(data, terrain->mood, landscape.looks);
    if (!palette) { return fail(palette.error()); }
    auto scenery = std::make_shared<Scenery>(Scenery{std::move(landscape), std::move(*palette)});
    mottle(scenery->landscape, scenery->broad, scenery->fine);
    scenery->landscape.drop_uniform_fields();
    return GroundPainter(std::move(scenery));
}

void GroundPainter::paint(TilePoint tile, ImageView out, CreepAround creep) const {
    constexpr int coarsest = material_sides.back();
    assert(out.width == out.height && out.width <= finest_side);
    if (out.width >= coarsest) {
        paint_coats(*scenery_, tile, creep, out);
        return;
    }
    std::array<Pixel, std::size_t{coarsest} * coarsest> pixels{};
    const ImageView finer{pixels.data(), coarsest, coarsest, coarsest};
    paint_coats(*scenery_, tile, creep, finer);
    const int span = coarsest / out.width;
    for_each_point(ScreenRect::of(out.size()), [&](ScreenPoint at) {
        out.at(at.x, at.y) = mean_of(finer.part(ScreenRect::at({at.x * span, at.y * span}, {span, span})));
    });
}

const CellGrid<std::int16_t>& GroundPainter::heights() const { return scenery_->landscape.heights; }

std::size_t GroundPainter::resident_bytes() const {
    std::size_t total =
        scenery_->landscape.bytes() + scenery_->broad.bytes() + scenery_->fine.bytes() + scenery_->ragged.bytes();
    for (const Paint& look : scenery_->palette.paints) { total += look.material ? look.material->bytes() : 0; }
    return total;
}

} // namespace craterline
