#include "view/terrain/scar_stamp.hpp"

#include <fmt/core.h>

#include "base/math/hash.hpp"
#include "formats/byte_reader.hpp"
#include "formats/image/scar_sheets.hpp"
#include "scene/frame.hpp"

namespace craterline {
namespace {

constexpr double scar_foreshortening = 0.84; // the art looks down at a slant
constexpr double sun_strength = 0.72;
constexpr int fixed_one = 1 << 16;

// Red and blue together, then alpha and green. `weight` goes from 0 to 256.
constexpr std::uint32_t mixed_bytes(std::uint32_t a, std::uint32_t b, unsigned weight) {
    constexpr std::uint32_t lanes = 0x00FF00FF;
    constexpr std::uint32_t halves = 0x00800080;
    const std::uint32_t low = (a & lanes) * (256 - weight) + (b & lanes) * weight + halves;
    const std::uint32_t high = (a >> 8 & lanes) * (256 - weight) + (b >> 8 & lanes) * weight + halves;
    return (low >> 8 & lanes) | (high & ~lanes);
}

// Times `gain` 128ths.
constexpr Pixel brightened(Pixel p, unsigned gain) {
    return rgba(std::min(red_of(p) * gain >> 7, 255U), std::min(green_of(p) * gain >> 7, 255U),
                std::min(blue_of(p) * gain >> 7, 255U));
}

// What lies under turf is brown, and the rest is much the same all the way down.
Pixel soil_under(Pixel ground, TerrainKind kind) {
    const unsigned luma = (77 * red_of(ground) + 151 * green_of(ground) + 28 * blue_of(ground)) / 256 * 7 / 8 + 14;
    const Pixel earth = rgba(std::min(luma * 122 / 100, 255U), luma * 96 / 100, luma * 72 / 100);
    const bool is_turf = kind == TerrainKind::grass || kind == TerrainKind::scrub;
    return mixed_bytes(ground, earth, is_turf ? 224 : 64);
}

Pixel color_of(ScarKind kind, Pixel ground, TerrainKind terrain) {
    if (kind == ScarKind::burn) { return mixed_bytes(opaque(0x1E1B19), ground, 20); }
    if (kind == ScarKind::blood) { return mixed_bytes(opaque(0x580A08), ground, 20); }
    return soil_under(ground, terrain);
}

// One scar's sheet, turned and scaled onto the pixels of one zoom. A sheet's texel holds a slope, a shade and a cover,
// so it is lit here, after it has been turned, and the sun stays in the north-west. Pixels map to texels in 16.16 fixed
// point from the scar's centre, so a pixel does not depend on which tile it is drawn with.
class ScarDecal {
public:
    ScarDecal(const ScarRecord& record, const File& sheets, int tile_pixels, Pixel color) : color_(color) {
        const Scar& scar = record.scar;
        // Not by its number, which would tell a player how many scars there are under the fog.
        const std::uint32_t luck = hash_position(scar.at.x, scar.at.y, record.tick + scar.radius);
        const double zoom = static_cast<double>(tile_pixels) / tile_side;
        const double across = 2 * scar.reach() * zoom;
        constexpr double most_texels_per_pixel = 1.4;
        int level = 0;
        while (level + 1 < scar_sheets::levels && scar_sheets::side_of(level) > across * most_texels_per_pixel) {
            ++level;
        }
        side_ = scar_sheets::side_of(level);
        const int variant = static_cast<int>(luck % scar_sheets::variants);
        texels_ = &sheets.bytes[4 * scar_sheets::first_texel(static_cast<int>(scar.kind), variant, level)];

        const bool aimed = scar.kind == ScarKind::footprint;
        const MapPosition north = way_of(static_cast<float>(aimed ? scar.heading : scramble(luck) % 360));
        const double mirror = (luck >> 16 & 1) != 0 ? 1 : -1;
        const Point<MapPixels, double> east{-north.y * mirror, north.x * mirror};
        const double scale = side_ / across * fixed_one;
        per_x_ = {round_to_int(east.x * scale), round_to_int(-north.x * scale)};
        per_y_ = {round_to_int(east.y * scale / scar_foreshortening),
                  round_to_int(-north.y * scale / scar_foreshortening)};
        centre_ = {floor_to_int(scar.at.x * zoom), floor_to_int(scar.at.y * zoom)};
        reach_ = across / 2;
        // The sun is in the north-west.
        sun_ = {round_to_int(-(east.x + east.y) * sun_strength * 256),
                round_to_int((north.x + north.y) * sun_strength * 256)};
    }

    ScreenRect bounds() const {
        const int rows = floor_to_int(reach_ * scar_foreshortening);
        return {centre_.x - floor_to_int(reach_), centre_.y - rows, centre_.x + floor_to_int(reach_) + 1,
                centre_.y + rows + 1};
    }
    // How far it reaches either way in that row.
    int half_width(int y) const {
        const double down = (y - centre_.y) / scar_foreshortening;
        return floor_to_int(std::sqrt(std::max(reach_ * reach_ - down * down, 0.0)));
    }
    int middle() const { return centre_.x; }

    Pixel over(Pixel ground, int x, int y) const {
        const int middle = (side_ - 1) * fixed_one / 2;
        const TexelPoint at = per_x_ * (x - centre_.x) + per_y_ * (y - centre_.y) + TexelPoint{middle, middle};
        const int column = at.x >> 16;
        const int row = at.y >> 16;
        if (std::min(column, row) < 0 || std::max(column, row) >= side_ - 1) { return ground; }
        const std::uint8_t* above = texels_ + 4 * (row * side_ + column);
        const std::uint8_t* below = above + 4 * side_;
        const std::array near{load_u32(above), load_u32(above + 4), load_u32(below), load_u32(below + 4)};
        if ((near[0] | near[1] | near[2] | near[3]) >> 24 == 0) { return ground; }

        const unsigned across = at.x >> 8 & 255;
        const std::uint32_t texel =
            mixed_bytes(mixed_bytes(near[0], near[1], across), mixed_bytes(near[2], near[3], across), at.y >> 8 & 255);
        const int facing =
            (static_cast<int>(texel & 255) - 128) * sun_.x + (static_cast<int>(texel >> 8 & 255) - 128) * sun_.y;
        const unsigned cover = (texel >> 24) + (texel >> 31);
        const unsigned light = std::max(128 + (facing >> 8), 48);
        return mixed_bytes(ground, brightened(color_, (texel >> 16 & 255) * light >> 7), cover);
    }

private:
    Pixel color_;
    const std::uint8_t* texels_;
    int side_;
    TexelPoint per_x_, per_y_; // in 65536ths
    ScreenPoint centre_;       // from the map's corner
    double reach_;
    TexelPoint sun_;
};

} // namespace

void ScarCanvas::attach(TilePoint tile, ImageView pixels) {
    const TilePoint inside = tile - tiles_.corner();
    for (int y = 0; y < side_; ++y) { rows_[(inside.y * side_ + y) * tiles_.width() + inside.x] = pixels.row(y); }
}

Result<ScarStamp> ScarStamp::open(const std::shared_ptr<const Terrain>& terrain, const FileTree& files) {
    CRL_TRY(File sheets, files.read("ground/scars.sheets"));
    if (const std::size_t bytes = scar_sheets::texel_count * sizeof(scar_sheets::Texel); sheets.bytes.size() != bytes) {
        return fail(error_at_byte(sheets.name, std::min(bytes, sheets.bytes.size()),
                                  fmt::format("the sheets of scars must be {} bytes long", bytes)));
    }
    return ScarStamp(terrain, std::move(sheets));
}

ScarStamp::ScarStamp(std::shared_ptr<const Terrain> terrain, File sheets)
    : terrain_(std::move(terrain)),
      sheets_(std::move(sheets)),
      markable_({terrain_->cells.size().width + 1, terrain_->cells.size().height + 1}, 1),
      all_markable_(terrain_->tiles(), 1) {
    for_each_point(terrain_->cells.bounds(), [&](CellPoint cell) {
        if (takes_scars(terrain_->cells[cell].kind)) { return; }
        for_each_point(Rect<Cells>::at(cell, {2, 2}), [&](CellPoint corner) { markable_[corner] = 0; });
        const MapRect near = MapRect::at({cell.x * cell_side, cell.y * cell_side}, {cell_side, cell_side}).grown(1);
        for_each_point(tiles_under(near).clipped(all_markable_.bounds()),
                       [&](TilePoint tile) { all_markable_[tile] = 0; });
    });
}

// From 0 all over a cell that takes no scar to 256 one cell away.
int ScarStamp::markable_at(int x, int y, int tile_pixels) const {
    const auto in_cells = [&](int pixel) { return (2 * pixel + 1) * cells_per_tile * 128 / tile_pixels; };
    const CellPoint at{in_cells(x), in_cells(y)};
    const auto along = [&](int row) {
        return markable_[{at.x >> 8, row}] * (256 - (at.x & 255)) + markable_[{(at.x >> 8) + 1, row}] * (at.x & 255);
    };
    return (along(at.y >> 8) * (256 - (at.y & 255)) + along((at.y >> 8) + 1) * (at.y & 255)) >> 8;
}

void ScarStamp::stamp(const ScarRecord& record, Pixel ground, const ScarCanvas& canvas) const {
    const int side = canvas.side();
    if (record.scar.reach() * side < tile_side) { return; } // less than a pixel
    const TerrainKind terrain = terrain_->cells.nearest(cell_at(record.scar.at)).kind;
    const ScarDecal decal(record, sheets_, side, color_of(record.scar.kind, ground, terrain));
    const TileRect tiles = canvas.tiles();
    const ScreenRect area =
        decal.bounds().clipped({tiles.left * side, tiles.top * side, tiles.right * side, tiles.bottom * side});
    for (int y = area.top; y < area.bottom; ++y) {
        const int half = decal.half_width(y);
        const int right = std::min(decal.middle() + half + 1, area.right);
        for (int x = std::max(decal.middle() - half, area.left); x < right;) {
            const TilePoint tile{x / side, y / side};
            const int end = std::min((tile.x + 1) * side, right);
            Pixel* const row = canvas.rows_at(y)[tile.x - tiles.left];
            const bool masked = all_markable_[tile] == 0;
            for (; row != nullptr && x < end; ++x) {
                Pixel& pixel = row[x - tile.x * side];
                const Pixel scarred = decal.over(pixel, x, y);
                pixel = masked ? mixed_bytes(pixel, scarred, markable_at(x, y, side)) : scarred;
            }
            x = end;
        }
    }
}

} // namespace craterline
