// Included once for each instruction set, by paint_tile_vector.cpp.
#if defined(CRATERLINE_PROP_LAYER) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_PROP_LAYER
#undef CRATERLINE_PROP_LAYER
#else
#define CRATERLINE_PROP_LAYER
#endif

#include <cstring>

#include "base/math/hash.hpp"
#include "view/terrain/layers/scanline.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::paint::HWY_NAMESPACE {

// Boulders, trees, tufts and the like: small pictures that stand on cells, and reach into the tiles around.
class PropLayer {
public:
    // A cliff's rocks stand under the edge of the high ground, and all else over it.
    enum class Tier : std::uint8_t { cliff, rest };

    explicit PropLayer(const TileJob& job) {
        const CellGrid<Material>& props = job.map.landscape.props;
        const auto cells = Rect<Cells>::at(cell_at(corner_of(job.tile)), {cells_per_tile, cells_per_tile});
        const Rect<Cells> near = cells.grown(cells_per_tile).clipped(props.bounds());
        if (near.empty()) { return; }
        std::array<Material, std::size_t{3} * cells_per_tile> bare_row;
        bare_row.fill(Material::none);
        for (int y = near.top; y < near.bottom; ++y) {
            // Most rows have none, and comparing a whole row is far quicker than asking each cell.
            if (std::memcmp(&props[{near.left, y}], bare_row.data(), near.width()) == 0) { continue; }
            for (int x = near.left; x < near.right; ++x) {
                if (props[{x, y}] != Material::none) { add(job, props[{x, y}], {x, y}); }
            }
        }
    }

    void apply(Tier tier, Scanline& line, int y) const {
        constexpr float relief_of_props = 0.9F;
        for (const Prop& prop : props_) {
            if (prop.tier != tier || y < prop.shown.top || y >= prop.shown.bottom) { continue; }
            const TexelPoint start = prop.corner + TexelPoint{0, y - prop.shown.top};

            // Most of a slot is clear.
            const std::uint8_t* const opacity = prop.texels.row(start).relief;
            int first = 0;
            int end = prop.shown.width();
            while (first + 8 <= end && (opacity[first] | opacity[first + 3] | opacity[first + 7]) == 0) { first += 8; }
            while (first + 8 <= end && (opacity[end - 1] | opacity[end - 4] | opacity[end - 8]) == 0) { end -= 8; }

            // Reading a whole number of vectors is faster than reading less.
            const int run = std::min<int>(ceil_div(end - first, 16) * 16, prop.texels.width);
            const int spare = std::max<int>(0, start.x + first + run - prop.texels.width);
            const Scanline above =
                read_scanline(prop.texels.row(start + TexelPoint{first - spare, 0}), prop.colors, run);
            const int left = prop.shown.left + first;
            for (int x = 0; x < end - first; ++x) {
                const float clear = 1 - above.relief[spare + x] * prop.opacity;
                line.red[left + x] = line.red[left + x] * clear + above.red[spare + x];
                line.green[left + x] = line.green[left + x] * clear + above.green[spare + x];
                line.blue[left + x] = line.blue[left + x] * clear + above.blue[spare + x];
                line.relief[left + x] = mix(relief_of_props, line.relief[left + x], clear);
            }
        }
    }

private:
    struct Prop {
        MaterialStrip texels;
        ScreenRect shown;  // in the tile's pixels
        TexelPoint corner; // of what is shown, in `texels`
        MaterialColors colors;
        Tier tier;
        float opacity;
    };

    void add(const TileJob& job, Material material, CellPoint cell) {
        constexpr float darkest = 0.93F;
        constexpr float brightness_range = 0.14F;
        constexpr float warmth_range = 0.04F;
        constexpr float shade_opacity = 0.3F;
        constexpr int least_cliff_rock = 100; // of 255
        const MaterialStyle& style = job.map.palette[material];
        const int side = job.side();
        const int slot_side = style.texture->strip_tiles().width * side;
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

        const int slot = static_cast<int>(hash_position(cell.x, cell.y, 3) % style.texture->strip_count());
        const bool is_shade = job.props == Props::shade_of_solids && is_solid(material);
        const float brightness = is_shade ? 0 : darkest + brightness_range * pick(4);
        const float warmth = is_shade ? 0 : warmth_range * (pick(5) - 0.5F);
        const bool of_cliff = material != Material::trees && job.map.landscape.rock.nearest(cell) > least_cliff_rock;
        if (is_shade && of_cliff) { return; }
        props_.push_back({style.texture->strip(slot, side),
                          shown,
                          {shown.left - corner.x, shown.top - corner.y},
                          MaterialColors(style.colors, {brightness + warmth, brightness, brightness - warmth}),
                          of_cliff ? Tier::cliff : Tier::rest,
                          is_shade ? shade_opacity : 1});
    }

    std::vector<Prop> props_; // from north to south
};

} // namespace craterline::paint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
