#include "view/first_person/land/ground_clipmap.hpp"

namespace craterline {
namespace {

using solid::GroundMap;

constexpr int tile_texels(int level) { return static_cast<int>(GroundMap::finest_density * tile_side) >> level; }

bool is_dark(const TileGrid<TileSight>& sight, TilePoint tile) {
    bool dark = !sight.empty();
    for (int i = 0; i < 9 && dark; ++i) {
        dark = sight.nearest(tile + TilePoint{i % 3 - 1, i / 3 - 1}) == TileSight::unexplored;
    }
    return dark;
}

unsigned wetness_of(paint::Material liquid) {
    if (liquid == paint::Material::space) { return GroundMap::space; }
    return liquid == paint::Material::water || liquid == paint::Material::tar ? GroundMap::water : 0;
}

} // namespace

// So that a texel is two or three pixels wide where its level ends.
void GroundClipmap::fit(float focal_length) {
    constexpr float least_side = 256;
    constexpr float largest_side = 2048;
    constexpr int fewest_tiles = 8;
    const auto side = static_cast<int>(
        std::bit_ceil(static_cast<unsigned>(std::clamp(0.9F * focal_length, least_side, largest_side))));
    if (side == map_.side) { return; }
    map_ = {.side = side};
    while (tile_texels(map_.first_level) * fewest_tiles > side) { ++map_.first_level; }
    const std::size_t texels = map_.level_texels() * (GroundMap::levels - map_.first_level);
    texels_ = std::make_unique_for_overwrite<Pixel[]>(texels); // NOLINT(modernize-avoid-c-arrays)
    cache_.release(std::exchange(held_bytes_, texels * sizeof(Pixel)));
    cache_.hold(held_bytes_);
    for (int level = map_.first_level; level < GroundMap::levels; ++level) {
        const int tiles =
            std::min(side / tile_texels(level),
                     static_cast<int>(std::bit_ceil(static_cast<unsigned>(2 * solid::farthest / tile_side))));
        looks_[level] = TileGrid<Look>({tiles, tiles});
    }
    bands_.assign(ceil_div((side + 1) * (GroundMap::levels - map_.first_level), GroundMap::band_rows), 0);
    map_.texels = texels_.get();
    map_.bands = bands_;
}

TexelPoint GroundClipmap::corner_in(int level, TilePoint tile) const {
    const int last = map_.side - 1;
    return {(tile.x * tile_texels(level)) & last,
            ((tile.y * tile_texels(level)) & last) + (level - map_.first_level) * (map_.side + 1)};
}

GroundClipmap::Look GroundClipmap::look_of(const Snapshot& seen, TilePoint tile) const {
    const TilePoint source = mirrored_into(tile, seen.creep.size());
    if (is_dark(seen.sight, source)) { return {tile, Look::dark}; }
    const int frame = art_.animation_frame(source, seen.time);
    if (source != tile) { return {tile, 0, frame}; }
    const bool is_all_creep = art_.shares_creep() && seen.creep[tile] != 0;
    return {tile, is_all_creep ? INT32_MAX : art_.creep_on(seen.creep, tile), frame, seen.scars[tile]};
}

void GroundClipmap::require(const Look& look, float distance) {
    for (int level = GroundMap::levels - 1; level >= map_.first_level; --level) {
        const float texel = static_cast<float>(tile_side) / static_cast<float>(tile_texels(level));
        if (distance > std::min(map_.reach_of(level), solid::farthest) + texel) { return; }
        const int last = looks_[level].size().width - 1;
        Look& held = looks_[level][{look.tile.x & last, look.tile.y & last}];
        if (held == look) { continue; }
        held = look;
        jobs_.push_back({level, &held});
        const int top = corner_in(level, look.tile).y;
        const auto touch = [&](int row) { bands_[row / GroundMap::band_rows] = 0; };
        for (int row = top; row < top + tile_texels(level); row += GroundMap::band_rows) { touch(row); }
        touch(top + tile_texels(level) - 1);
        if (top % (map_.side + 1) == 0) { touch(top + map_.side); }
    }
}

void GroundClipmap::wet(const Snapshot& seen, const Look& look, ImageView pixels) const {
    const TilePoint tile = mirrored_into(look.tile, seen.creep.size());
    const MapPosition corner = position_of(corner_of(tile));
    unsigned liquid = 0;
    for_each_point(Rect<Cells>::at(cell_at(corner_of(tile)), {cells_per_tile, cells_per_tile}).grown(2),
                   [&](CellPoint cell) { liquid = std::max(liquid, wetness_of(landscape_.liquid.nearest(cell))); });
    const CreepNeighbours creep = look.creep == 0 ? CreepNeighbours() : CreepNeighbours::of(seen.creep, tile);
    if (liquid == 0 && (creep.none() || creep.all())) {
        const Pixel alpha = creep.all() ? GroundMap::wet << 24 : 0;
        for (Pixel& pixel : std::span(pixels.pixels, pixels.size().area())) { pixel = (pixel & 0xFFFFFF) | alpha; }
        return;
    }
    for_each_point(TexelRect::of(pixels.size()), [&](TexelPoint at) {
        const vec2 share = (vec2(at.x, at.y) + 0.5F) / static_cast<float>(pixels.width);
        const TilePoint side{share.x < 0.5F ? -1 : 1, share.y < 0.5F ? -1 : 1};
        const auto across = [&](int down) {
            return mix(creep.has({0, down}) ? 1 : 0, creep.has({side.x, down}) ? 1 : 0, std::abs(share.x - 0.5F));
        };
        float wetness = GroundMap::wet * saturate(3 * mix(across(0), across(side.y), std::abs(share.y - 0.5F)) - 1.7F);
        if (liquid != 0) {
            const float shore = share_at(landscape_.shore, corner + MapPosition{share.x, share.y} * tile_side);
            wetness = std::max(wetness, static_cast<float>(liquid) * saturate((shore - 0.5F) * 14));
        }
        Pixel& pixel = pixels.at(at.x, at.y);
        pixel = (pixel & 0xFFFFFF) | static_cast<Pixel>(wetness) << 24;
    });
}

void GroundClipmap::paint(const Snapshot& seen, const Job& job) const {
    const Look& look = *job.look;
    const int side = tile_texels(job.level);
    thread_local std::array<Pixel, Size{tile_texels(0), tile_texels(0)}.area()> scratch;
    const ImageView pixels{scratch.data(), side, side, side};
    const Size tiles = seen.creep.size();
    if (look.creep == Look::dark) {
        fill_pixels(pixels, 0);
    } else {
        if (look.creep == INT32_MAX) {
            art_.paint_creep(creep_fill_at(look.tile), pixels);
        } else {
            art_.paint(mirrored_into(look.tile, tiles), pixels, look.scars, look.creep, look.frame);
        }
        wet(seen, look, pixels);
    }

    const bool flips_across = floor_mod(look.tile.x, 2 * tiles.width) >= tiles.width;
    const bool flips_down = floor_mod(look.tile.y, 2 * tiles.height) >= tiles.height;
    const TexelPoint corner = corner_in(job.level, look.tile);
    const std::ptrdiff_t stride = map_.side + 1;
    const auto copy_row = [&](int from, int to) {
        const std::span source(pixels.row(flips_down ? side - 1 - from : from), side);
        Pixel* const row = &texels_[(corner.y + to) * stride + corner.x];
        std::ranges::copy(source, row);
        if (flips_across) { std::reverse(row, row + side); }
        if (corner.x == 0) { row[map_.side] = row[0]; }
    };
    for (int y = 0; y < side; ++y) { copy_row(y, y); }
    if (corner.y % stride == 0) { copy_row(0, map_.side); }
}

solid::GroundMap GroundClipmap::update(const Snapshot& seen, const solid::Lens& lens, std::span<const TileRect> shown,
                                       Workers& workers) {
    fit(lens.focal_length);
    art_.use_tick_length(seen.tick_ms);
    const MapPoint eye = pixel_at({lens.eye.x, lens.eye.y});
    const TileRect around = tiles_under(MapRect::at(eye, {}).grown(static_cast<int>(solid::farthest) + tile_side));
    TileGrid<std::uint8_t> is_done(around.size());
    jobs_.clear();
    for (const TileRect area : shown) {
        // A sample reaches a texel into the next tile.
        for_each_point(area.grown(1).clipped(around), [&](TilePoint tile) {
            if (std::exchange(is_done[tile - around.corner()], 1) != 0) { return; }
            const vec2 middle = (vec2(tile.x, tile.y) + 0.5F) * static_cast<float>(tile_side);
            const vec2 away = max(abs(middle - vec2(lens.eye)) - tile_side / 2.0F, 0.0F);
            require(look_of(seen, tile), length(away));
        });
    }
    for (Serial& band : bands_) { band = band == 0 ? new_serial() : band; }
    constexpr std::size_t tiles_a_job = 4;
    workers.for_each((jobs_.size() + tiles_a_job - 1) / tiles_a_job, [&](std::size_t index) {
        const std::span rest = std::span(jobs_).subspan(index * tiles_a_job);
        for (const Job& job : rest.first(std::min(rest.size(), tiles_a_job))) { paint(seen, job); }
    });
    return map_;
}

} // namespace craterline
