#include "view/first_person/ground_clipmap.hpp"

#include "base/math/scalar.hpp"

namespace craterline {
namespace {

// How deep each sheet reaches in a picture 800 pixels tall. A row of pixels covers far more ground than a column does,
// and ever more with depth, so a texel grows from two pixels wide to three.
constexpr std::array<float, 6> usual_reaches{88, 160, 290, 520, 950, 1e9F};
constexpr float usual_focal_length = 768;
constexpr float blend_from = 0.8F; // of a sheet's reach
constexpr float nearest_depth = 4;
constexpr double least_zoom_with_marks = 0.5;

using Reaches = std::array<float, usual_reaches.size()>;

Reaches reaches_for(const Projection& projection, float lift) {
    // From higher up the ground is less foreshortened, and can bear finer texels.
    const float fineness = projection.focal_length / usual_focal_length * std::clamp(std::sqrt(lift / 32), 1.0F, 1.4F);
    Reaches reaches = usual_reaches;
    for (float& reach : reaches) { reach = std::min(reach * std::clamp(fineness, 0.2F, 2.5F), farthest_depth); }
    return reaches;
}

// Whether any of a tile, or of the texels beside it, lies in view between two depths.
bool lies_in_view(const Projection& projection, TilePoint tile, float from, float to) {
    constexpr float radius = 36;
    const MapPosition middle = position_of(corner_of(tile) + MapPoint{tile_side / 2, tile_side / 2});
    const float depth = projection.depth_of(middle);
    const float spread = projection.middle() / projection.focal_length;
    return depth > from - radius && depth < to + radius &&
           std::abs(projection.side_of(middle)) < (depth + radius) * spread + radius;
}

bool lies_on_ground(const DrawItem& item, const DrawList& list) {
    const CellLayout& cells = list.cells;
    const ScreenRect under{floor_div(item.area.left, cells.side), floor_div(item.area.top, cells.side),
                           ceil_div(item.area.right, cells.side), ceil_div(item.area.bottom, cells.side)};
    bool does = false;
    for_each_point(under.clipped(ScreenRect::of({cells.columns, cells.rows})),
                   [&](ScreenPoint cell) { does = does || list.ground[cell.y * cells.columns + cell.x] != nullptr; });
    return does;
}

} // namespace

float haze_at(float depth) {
    constexpr float clear_depth = 120;
    constexpr float linear_part = 0.62F;
    const float share = saturate((depth - clear_depth) / (farthest_depth - clear_depth));
    return share * mix(linear_part, 1, share * share);
}

// Thin enough for the height field nearby, and for a pixel's worth of samples farther off.
std::vector<Slice> cut_slices(const Projection& projection, float lift) {
    const Reaches reaches = reaches_for(projection, lift);
    std::vector<Slice> slices;
    int sheet = 0;
    for (float depth = nearest_depth; depth < farthest_depth;
         depth += std::max(std::min(depth / 5, 3.5F), depth / 44)) {
        while (depth > reaches[sheet]) { ++sheet; }
        const float blend =
            reaches[sheet] < farthest_depth ? (depth / reaches[sheet] - blend_from) / (1 - blend_from) : 0;
        slices.push_back({depth, sheet, std::max(static_cast<int>(blend * 256), 0), haze_at(depth)});
    }
    return slices;
}

TileRect tiles_in_view(const Projection& projection, float depth) {
    const MapPoint eye = pixel_at(projection.eye);
    const MapPoint left = pixel_at(projection.eye + projection.ray_of(0) * depth);
    const MapPoint right =
        pixel_at(projection.eye + projection.ray_of(static_cast<float>(projection.size.width)) * depth);
    const auto [west, east] = std::minmax({eye.x, left.x, right.x});
    const auto [north, south] = std::minmax({eye.y, left.y, right.y});
    return tiles_under(MapRect{west, north, east, south}.grown(cell_side + 1));
}

GroundClipmap::GroundClipmap(Symbols& symbols, ArtCache& cache) {
    for (std::size_t level = 0; level < usual_reaches.size(); ++level) {
        levels_.push_back({.marks = SpriteLayer(symbols, cache, SpriteLayer::Shows::ground_marks)});
    }
}

void GroundClipmap::arrange(const Snapshot& seen, Visuals& visuals, std::span<const UnitId> selected, float lift,
                            GroundTiles& ground, Perspective& view) {
    const Projection& projection = view.projection;
    const Reaches reaches = reaches_for(projection, lift);
    view.sheets.resize(
        std::min<std::size_t>(std::ranges::find(reaches, farthest_depth) - reaches.begin() + 1, reaches.size()));
    for (std::size_t index = 0; index < view.sheets.size(); ++index) {
        Level& level = levels_[index];
        const Zoom zoom = *Zoom::from_factor(static_cast<double>(hd_texels_per_pixel) / (1 << index));
        const TileRect tiles = tiles_in_view(projection, reaches[index]).clipped(seen.creep.bounds());
        const int side = zoom.tile_pixels();
        level.camera = {zoom, {tiles.left * side, tiles.top * side}, {tiles.width() * side, tiles.height() * side}};
        level.list.clear();
        const float from = index == 0 ? 0 : reaches[index - 1] * blend_from * 0.95F;
        TileGrid<std::uint8_t> wanted(tiles.size());
        for_each_point(tiles, [&](TilePoint tile) {
            wanted[tile - tiles.corner()] = lies_in_view(projection, tile, from, reaches[index]) ? 1 : 0;
        });
        level.ground.arrange(seen, level.camera, ground, level.list, wanted);
        ground.stamp_new_scars();
        if (zoom.factor() >= least_zoom_with_marks) {
            visuals.pose(seen, viewpoint_of(level.camera));
            level.marks.arrange(seen, visuals, level.camera, selected, level.list.items);
        }
        outline_shapes(seen.shapes, level.camera, level.list.strokes);
    }
}

void GroundClipmap::draw(CpuBackend& backend, Perspective& view) {
    for (std::size_t index = 0; index < view.sheets.size(); ++index) {
        Level& level = levels_[index];
        const Size size = level.camera.size;
        if (level.texels.size() < size.area()) { level.texels = AlignedBuffer<Pixel>(size.area() * 5 / 4); }
        const ImageView texels{level.texels.data(), size.width, size.height, size.width};
        level.ground.attach(level.list);
        level.marks.attach(level.list.items);
        std::erase_if(level.list.items, [&](const DrawItem& item) { return !lies_on_ground(item, level.list); });
        level.list.is_sheet = true;
        backend.draw(level.list, texels);
        view.sheets[index] = {texels, position_of(corner_of(level.camera.tiles().corner())),
                              static_cast<float>(level.camera.zoom.factor())};
    }
}

} // namespace craterline
