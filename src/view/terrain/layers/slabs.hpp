// Included once for each instruction set, by paint_tile_vector.cpp.
#if defined(CRATERLINE_SLABS) == defined(HWY_TARGET_TOGGLE)
#ifdef CRATERLINE_SLABS
#undef CRATERLINE_SLABS
#else
#define CRATERLINE_SLABS
#endif

#include "base/math/hash.hpp"
#include "view/terrain/layers/scanline.hpp"

HWY_BEFORE_NAMESPACE();
namespace craterline::paint::HWY_NAMESPACE {

// A built surface over a tile. Each of its largest slabs is read from a random place in the material, so that a floor
// never repeats, and the joints hide where two meet.
class Slabs {
public:
    Slabs(const TileJob& job, Material material)
        : side_(job.side()),
          diamonds_(is_laid_in_diamonds(job.map.palette[material].pattern)),
          tip_points_east_((job.tile.x & 1) == 0),
          colors_(job.map.palette[material].colors, {1, 1, 1}) {
        constexpr std::uint32_t seed = 30;
        const auto shifted = [&](std::uint32_t bits) {
            const int across = static_cast<int>(bits & (diamonds_ ? 2 : 3));
            return job.texels_of(material, {across, static_cast<int>(bits >> 2 & 3)});
        };
        if (!diamonds_) {
            // What has no joints cannot hide a change.
            const Material pattern = job.map.palette[material].pattern;
            const bool jointed = pattern == Material::cement || pattern == Material::sidewalk;
            middle_ = shifted(jointed ? hash_position(job.tile.x, job.tile.y, seed) : 0);
            return;
        }
        // A diamond is named by its centre, in tiles across and half tiles down.
        const int base = job.tile.x + (tip_points_east_ ? 0 : 1);
        const int tip = job.tile.x + (tip_points_east_ ? 1 : 0);
        middle_ = shifted(hash_position(base, 2 * job.tile.y + 1, seed));
        north_ = shifted(hash_position(tip, 2 * job.tile.y, seed));
        south_ = shifted(hash_position(tip, 2 * job.tile.y + 2, seed));
    }

    Scanline row(int y) const {
        if (!diamonds_) { return read_scanline(middle_.row({0, y}), colors_, side_); }
        const int reach = 2 * std::min(y, side_ - 1 - y) + 1;
        const int joint = tip_points_east_ ? reach : side_ - reach;
        const MaterialStrip& beyond = 2 * y < side_ ? north_ : south_;
        const std::uint8_t* const west = (tip_points_east_ ? middle_ : beyond).row({0, y}).first;
        const std::uint8_t* const east = (tip_points_east_ ? beyond : middle_).row({0, y}).first;
        std::array<std::uint8_t, std::size_t{finest_side} * material_planes> joined;
        std::copy_n(east, side_ * material_planes, joined.begin());
        for (int start = 0; start < side_ * material_planes; start += side_) {
            std::copy_n(west + start, joint, &joined[start]);
        }
        return read_scanline(MaterialStrip{joined.data(), side_}.row({}), colors_, side_);
    }

private:
    static bool is_laid_in_diamonds(Material pattern) {
        return (pattern >= Material::metal && pattern <= Material::structure) || pattern == Material::roof;
    }

    int side_;
    bool diamonds_; // each two tiles wide and one high; otherwise squares of one tile
    bool tip_points_east_;
    MaterialColors colors_;
    MaterialStrip middle_, north_, south_; // the half diamond across the tile, and the two beyond its tip
};

} // namespace craterline::paint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
