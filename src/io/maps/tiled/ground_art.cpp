#include "io/maps/tiled/ground_art.hpp"

#include <set>

#include <fmt/core.h>

#include "io/maps/tiled/mosaic_builder.hpp"
#include "io/maps/tiled/object_frame.hpp"
#include "io/maps/tiled/tile_images.hpp"

namespace craterline::tiled {
namespace {

// An image as the flip bits show it: x and y are swapped first.
struct Flipped {
    ConstImageView image;
    Gid flips = 0;

    bool swaps() const { return (flips & flipped_diagonally) != 0; }
    Size size() const { return swaps() ? Size{image.height, image.width} : image.size(); }
    Pixel at(int x, int y) const {
        if ((flips & flipped_across) != 0) { x = size().width - 1 - x; }
        if ((flips & flipped_down) != 0) { y = size().height - 1 - y; }
        return swaps() ? image.at(y, x) : image.at(x, y);
    }
};

Pixel shade_of(const MapLayer& layer, double opacity = 1) {
    return scale(layer.tint, round_to_int(layer.opacity * opacity * 255));
}

// How a tile is stretched to a box, in the middle of which it then lies.
Spot stretch_of(Size texels, Spot box, const Tileset& tileset) {
    const Spot stretch{box.x / texels.width, box.y / texels.height};
    return tileset.keeps_aspect ? Spot{1, 1} * std::min(stretch.x, stretch.y) : stretch;
}

MapPoint rounded(Spot at) { return {round_to_int(at.x), round_to_int(at.y)}; }

// From the back.
std::vector<const Object*> drawn_objects(const MapLayer& layer) {
    std::vector<const Object*> drawn;
    for (const Object& object : layer.objects) {
        if (object.visible && object.tile) { drawn.push_back(&object); }
    }
    if (layer.sorts_objects) {
        std::ranges::sort(drawn, {}, [](const Object* object) { return std::pair(object->y, object); });
    }
    return drawn;
}

class LayerPainter {
public:
    LayerPainter(const Map& map, const Opener& open, const Warn& warn)
        : map_(map), warn_(warn), images_(open, warn), builder_(map.pixels(), map.background) {}

    Result<void> paint(const MapLayer& layer) {
        shade_ = shade_of(layer);
        mode_ = layer.mode;
        stale_.clear();
        if (!layer.visible || shade_ == 0) { return {}; }
        const auto located = [&](const Error& error, std::size_t line) {
            return fail(error.file.empty() ? error_at_line(layer.origin.file, line,
                                                           fmt::format("layer \"{}\": {}", layer.name, error.cause))
                                           : error);
        };
        if (const Result<void> done = layer.picture ? paint_image(layer) : paint_tiles(layer); !done) {
            return located(done.error(), layer.origin.line);
        }
        for (const Object* object : drawn_objects(layer)) {
            if (const Result<void> done = paint_object(layer, *object); !done) {
                return located(done.error(), object->line);
            }
        }
        return {};
    }

    Result<Mosaic> finish() { return builder_.finish(); }

private:
    // Empty for a tile that cannot be drawn. `where` names its place.
    Result<Flipped> source_of(TileUse use, const MapLayer& layer, std::size_t line, auto where) {
        CRL_TRY(const std::optional<ConstImageView> image, images_.tile(use));
        if (!image && stale_.emplace(use.tileset, use.id).second) {
            warn_(error_at_line(layer.origin.file, line,
                                fmt::format(R"(layer "{}": {}: the tileset "{}" has no tile {}, so that is left out)",
                                            layer.name, where(), use.tileset->name, use.id)));
        }
        return Flipped{image.value_or(ConstImageView()), use.flips};
    }

    Result<std::uint32_t> piece_of(Flipped source, Size size) {
        const auto key = std::tuple(source.image.pixels, source.image.width, source.image.height, source.flips, shade_,
                                    size.width, size.height);
        if (const auto known = pieces_.find(key); known != pieces_.end()) { return known->second; }
        CRL_TRY(std::uint32_t index, builder_.add_piece(size));
        Image& piece = builder_.piece(index);
        const auto nearest = [](int at, int side, int texels) { return (2 * at + 1) * texels / (2 * side); };
        for_each_point(TexelRect::of(size), [&](TexelPoint at) {
            piece.at(at.x, at.y) = multiply(source.at(nearest(at.x, size.width, source.size().width),
                                                      nearest(at.y, size.height, source.size().height)),
                                            shade_);
        });
        return pieces_[key] = index;
    }

    Result<void> place(Flipped source, MapRect area) {
        if (area.empty() || !area.overlaps(MapRect::of(map_.pixels()))) { return {}; }
        CRL_TRY(const std::uint32_t index, piece_of(source, area.size()));
        return builder_.place(index, area.corner(), mode_);
    }
    Result<void> place(Flipped source, MapPoint corner) { return place(source, MapRect::at(corner, source.size())); }

    // From the bottom left corner of its cell, on which it stands whatever its size.
    MapRect area_in_cell(Flipped source, const Tileset& tileset) const {
        const Size own = source.image.size();
        if (!tileset.fits_grid || own.area() == 0) {
            return MapRect::at(tileset.offset - MapPoint{0, source.size().height}, source.size());
        }
        const Spot box{1.0 * map_.tile_size.width, 1.0 * map_.tile_size.height};
        const Spot stretch = stretch_of(own, box, tileset);
        const Spot upright{own.width * stretch.x, own.height * stretch.y};
        const Spot size = source.swaps() ? Spot{upright.y, upright.x} : upright;
        const Spot turned_box = source.swaps() ? Spot{box.y, box.x} : box;
        const Spot corner =
            (turned_box - size) * 0.5 + Spot{tileset.offset.x * stretch.x, tileset.offset.y * stretch.y - turned_box.y};
        return MapRect::between(rounded(corner), rounded(corner + size));
    }

    Result<void> paint_tiles(const MapLayer& layer) {
        const Size size = map_.size;
        for (int step = 0; step < std::ssize(layer.gids); ++step) {
            const int x = map_.draws_leftwards ? size.width - 1 - step % size.width : step % size.width;
            const int y = map_.draws_upwards ? size.height - 1 - step / size.width : step / size.width;
            const Gid gid = layer.gids[y * size.width + x];
            if (gid == 0) { continue; }
            const TileUse use = map_.tile_of(gid);
            CRL_TRY(const Flipped source, source_of(use, layer, layer.origin.line, [&] {
                        return fmt::format("cell {},{}", x + map_.first_cell.x, y + map_.first_cell.y);
                    }));
            const MapPoint foot =
                MapPoint{x * map_.tile_size.width, (y + 1) * map_.tile_size.height} + rounded(layer.offset);
            CRL_TRY(place(source, area_in_cell(source, *use.tileset).moved(foot)));
        }
        return {};
    }

    Result<void> paint_image(const MapLayer& layer) {
        CRL_TRY(const ConstImageView image, images_.image(*layer.picture));
        if (image.width == 0) { return {}; }
        MapRect corners = MapRect::at(rounded(layer.offset), {1, 1});
        if (layer.repeats_across) {
            corners.left -= ceil_div(corners.left, image.width) * image.width;
            corners.right = map_.pixels().width;
        }
        if (layer.repeats_down) {
            corners.top -= ceil_div(corners.top, image.height) * image.height;
            corners.bottom = map_.pixels().height;
        }
        for (int y = corners.top; y < corners.bottom; y += image.height) {
            for (int x = corners.left; x < corners.right; x += image.width) { CRL_TRY(place({image}, MapPoint{x, y})); }
        }
        return {};
    }

    Result<void> paint_object(const MapLayer& layer, const Object& object) {
        CRL_TRY(const Flipped found, source_of(*object.tile, layer, object.line, [] { return "an object"; }));
        const Flipped source = found;
        const Size texels = source.size();
        if (texels.area() == 0) { return {}; }
        shade_ = shade_of(layer, object.opacity);
        const Tileset& tileset = *object.tile->tileset;
        const Spot box{object.width > 0 ? object.width : texels.width,
                       object.height > 0 ? object.height : texels.height};
        const Spot stretch = stretch_of(texels, box, tileset);
        const Spot size = tileset.keeps_aspect ? Spot{texels.width * stretch.x, texels.height * stretch.y} : box;
        const Spot corner = (box - size) * 0.5 + Spot{tileset.offset.x * stretch.x - tileset.anchor.x * box.x,
                                                      tileset.offset.y * stretch.y - tileset.anchor.y * box.y};
        const ObjectFrame frame(layer, object);
        if (object.rotation == 0 && stretch == Spot{1, 1}) { return place(source, rounded(frame.to_map(corner))); }

        const MapRect area = area_under(frame, corner, size);
        if (area.empty()) { return {}; }
        CRL_TRY(const std::uint32_t index, builder_.add_piece(area.size()));
        Image& piece = builder_.piece(index);
        for_each_point(area, [&](MapPoint at) {
            const Spot own = frame.from_map({at.x + 0.5, at.y + 0.5}) - corner;
            const Spot texel{own.x / stretch.x, own.y / stretch.y};
            if (texel.x >= 0 && texel.y >= 0 && texel.x < texels.width && texel.y < texels.height) {
                piece.at(at.x - area.left, at.y - area.top) =
                    multiply(source.at(floor_to_int(texel.x), floor_to_int(texel.y)), shade_);
            }
        });
        return builder_.place(index, area.corner(), mode_);
    }

    // The pixels of the map that a box of the frame may touch.
    MapRect area_under(const ObjectFrame& frame, Spot corner, Spot size) const {
        const std::array corners{frame.to_map(corner), frame.to_map(corner + Spot{size.x, 0}),
                                 frame.to_map(corner + Spot{0, size.y}), frame.to_map(corner + size)};
        const auto [left, right] = std::ranges::minmax(corners, {}, &Spot::x);
        const auto [top, bottom] = std::ranges::minmax(corners, {}, &Spot::y);
        const auto within = [](double value, int most) { return round_to_int(std::clamp<double>(value, 0, most)); };
        const Size map = map_.pixels();
        return {within(left.x - 0.5, map.width), within(top.y - 0.5, map.height), within(right.x, map.width),
                within(bottom.y, map.height)};
    }

    const Map& map_;
    const Warn& warn_;
    TileImages images_;
    MosaicBuilder builder_;
    Pixel shade_ = white; // the layer's tint and opacity, which its pieces are multiplied by
    BlendMode mode_ = BlendMode::normal;
    std::set<std::pair<const Tileset*, std::uint32_t>> stale_; // the layer's tiles that have been warned of
    std::map<std::tuple<const Pixel*, int, int, Gid, Pixel, int, int>, std::uint32_t> pieces_;
};

} // namespace

Result<Mosaic> mosaic_of(const Map& map, const Opener& open, const Warn& warn) {
    LayerPainter painter(map, open, warn);
    for (const MapLayer& layer : map.layers) { CRL_TRY(painter.paint(layer)); }
    return painter.finish();
}

} // namespace craterline::tiled
