#include <cstring>

#include "base/math/hash.hpp"
#include "view/terrain/layers/layers.hpp"

namespace craterline::paint {
namespace {

constexpr auto bare_row = [] {
    std::array<Material, std::size_t{3} * cells_per_tile> row{};
    row.fill(Material::none);
    return row;
}();

} // namespace

PropLayer::PropLayer(const TileJob& job) {
    const CellGrid<Material>& props = job.map.landscape.props;
    const auto cells = Rect<Cells>::at(cell_at(corner_of(job.tile)), {cells_per_tile, cells_per_tile});
    const Rect<Cells> near = cells.grown(cells_per_tile).clipped(props.bounds());
    if (near.empty()) { return; }
    for (int y = near.top; y < near.bottom; ++y) {
        // Most rows have none, and comparing a whole row is far quicker than asking each cell.
        if (std::memcmp(&props[{near.left, y}], bare_row.data(), near.width()) == 0) { continue; }
        for (int x = near.left; x < near.right; ++x) {
            if (props[{x, y}] != Material::none) { add(job, props[{x, y}], {x, y}); }
        }
    }
}

void PropLayer::add(const TileJob& job, Material material, CellPoint cell) {
    const MaterialStyle& paint = job.map.palette[material];

    const int side = job.side();
    const int slot_side = paint.texture->strip_tiles().width * side;
    const auto pick = [&](std::uint32_t seed) { return unit_fraction(hash_position(cell.x, cell.y, seed)); };
    // Anywhere in its cell, in whole pixels of this level, so that every tile it touches agrees.
    const int run = side / cells_per_tile;
    const CellPoint from_tile = cell - cell_at(corner_of(job.tile));
    const auto stray = [&](std::uint32_t seed) {
        return material == Material::fittings ? 0 : round_to_int(pick(seed) * run);
    };
    const ScreenPoint corner{from_tile.x * run + stray(1) - slot_side / 2,
                             from_tile.y * run + stray(2) - slot_side / 2};
    const ScreenRect shown = ScreenRect::at(corner, {slot_side, slot_side}).clipped(ScreenRect::of({side, side}));
    if (shown.empty()) { return; }

    const int slot = static_cast<int>(hash_position(cell.x, cell.y, 3) % paint.texture->strip_count());
    const float brightness = 0.93F + 0.14F * pick(4);
    const float warmth = 0.04F * (pick(5) - 0.5F);
    const bool of_cliff = material != Material::trees && job.map.landscape.rock.nearest(cell) > 100;
    props_.push_back({paint.texture->strip(slot, side),
                      shown,
                      {shown.left - corner.x, shown.top - corner.y},
                      MaterialColors(paint.colors, {brightness + warmth, brightness, brightness - warmth}),
                      of_cliff ? Tier::cliff : Tier::rest});
}

CRATERLINE_ALSO_FOR_AVX2 void PropLayer::apply(Tier tier, Scanline& strip, int y) const {
    for (const Prop& prop : props_) {
        if (prop.tier != tier || y < prop.shown.top || y >= prop.shown.bottom) { continue; }
        const TexelPoint start = prop.corner + TexelPoint{0, y - prop.shown.top};
        const std::uint8_t* const opacity = prop.texels.row(start).relief;
        // Most of a slot is clear.
        int first = 0;
        int end = prop.shown.width();
        while (first + 8 <= end && (opacity[first] | opacity[first + 3] | opacity[first + 7]) == 0) { first += 8; }
        while (first + 8 <= end && (opacity[end - 1] | opacity[end - 4] | opacity[end - 8]) == 0) { end -= 8; }

        // Reading a whole number of vectors is faster than reading less.
        const int run = std::min<int>((end - first + 15) & ~15, prop.texels.width);
        const int spare = std::max<int>(0, start.x + first + run - prop.texels.width);
        const Scanline above = read_scanline(prop.texels.row(start + TexelPoint{first - spare, 0}), prop.colors, run);
        const int left = prop.shown.left + first;
        for (int x = 0; x < end - first; ++x) {
            const float clear = 1 - above.relief[spare + x];
            strip.red[left + x] = strip.red[left + x] * clear + above.red[spare + x];
            strip.green[left + x] = strip.green[left + x] * clear + above.green[spare + x];
            strip.blue[left + x] = strip.blue[left + x] * clear + above.blue[spare + x];
            strip.relief[left + x] = mix(0.9F, strip.relief[left + x], clear);
        }
    }
}

} // namespace craterline::paint
