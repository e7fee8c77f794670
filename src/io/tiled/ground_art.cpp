#include "io/tiled/ground_art.hpp"

#include <fmt/core.h>

#include "io/tiled/mosaic_builder.hpp"
#include "io/tiled/object_frame.hpp"
#include "io/tiled/tile_images.hpp"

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

MapPoint rounded(Spot at) { return {round_to_int(at.x), round_to_int(at.y)}; }

// From the back.
std::vector<const Object*> drawn_objects(const Layer& layer) {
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
    LayerPainter(const Map& map, const Opener& open)
        : map_(map), images_(open), builder_(map.pixels(), map.background) {}

    Result<void> paint(const Layer& layer) {
        shade_ = scale(layer.tint, round_to_int(layer.opacity * 255));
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
    Result<std::uint32_t> piece_of(Flipped source) {
        const auto key = std::tuple(source.image.pixels, source.image.width, source.image.height, source.flips, shade_);
        if (const auto known = pieces_.find(key); known != pieces_.end()) { return known->second; }
        Result<std::uint32_t> index = builder_.add_piece(source.size());
        if (!index) { return index; }
        Image& piece = builder_.piece(*index);
        for_each_point(TexelRect::of(piece.size()),
                       [&](TexelPoint at) { piece.at(at.x, at.y) = multiply(source.at(at.x, at.y), shade_); });
        return pieces_[key] = *index;
    }

    Result<void> place(Flipped source, MapPoint corner) {
        if (!MapRect::at(corner, source.size()).overlaps(MapRect::of(map_.pixels()))) { return {}; }
        const Result<std::uint32_t> index = piece_of(source);
        return index ? builder_.place(*index, corner) : fail(index.error());
    }

    Result<void> paint_tiles(const Layer& layer) {
        const Size size = map_.size;
        for (int step = 0; step < std::ssize(layer.gids); ++step) {
            const int x = map_.draws_leftwards ? size.width - 1 - step % size.width : step % size.width;
            const int y = map_.draws_upwards ? size.height - 1 - step / size.width : step / size.width;
            const Gid gid = layer.gids[y * size.width + x];
            if (gid == 0) { continue; }
            const TileUse use = map_.tile_of(gid);
            const Result<ConstImageView> image = images_.tile(use);
            if (!image) { return fail(image.error()); }
            // A tile of another size than the grid's stands on its bottom left corner.
            const Flipped source{*image, use.flips};
            const MapPoint corner{x * map_.tile_size.width, (y + 1) * map_.tile_size.height - source.size().height};
            if (Result<void> placed = place(source, corner + use.tileset->offset + rounded(layer.offset)); !placed) {
                return placed;
            }
        }
        return {};
    }

    Result<void> paint_image(const Layer& layer) {
        const Result<ConstImageView> image = images_.image(*layer.picture);
        if (!image) { return fail(image.error()); }
        MapRect corners = MapRect::at(rounded(layer.offset), {1, 1});
        if (layer.repeats_across) {
            corners.left -= ceil_div(corners.left, image->width) * image->width;
            corners.right = map_.pixels().width;
        }
        if (layer.repeats_down) {
            corners.top -= ceil_div(corners.top, image->height) * image->height;
            corners.bottom = map_.pixels().height;
        }
        for (int y = corners.top; y < corners.bottom; y += image->height) {
            for (int x = corners.left; x < corners.right; x += image->width) {
                if (Result<void> placed = place({*image}, {x, y}); !placed) { return placed; }
            }
        }
        return {};
    }

    Result<void> paint_object(const Layer& layer, const Object& object) {
        const Result<ConstImageView> image = images_.tile(*object.tile);
        if (!image) { return fail(image.error()); }
        const Flipped source{*image, object.tile->flips};
        const Size texels = source.size();
        const Tileset& tileset = *object.tile->tileset;
        const Spot size{object.width > 0 ? object.width : texels.width,
                        object.height > 0 ? object.height : texels.height};
        const Spot stretch{size.x / texels.width, size.y / texels.height};
        const Spot corner{tileset.offset.x * stretch.x - tileset.anchor.x * size.x,
                          tileset.offset.y * stretch.y - tileset.anchor.y * size.y};
        const ObjectFrame frame(layer, object);
        if (object.rotation == 0 && stretch == Spot{1, 1}) { return place(source, rounded(frame.to_map(corner))); }

        const MapRect area = area_under(frame, corner, size);
        if (area.empty()) { return {}; }
        const Result<std::uint32_t> index = builder_.add_piece(area.size());
        if (!index) { return fail(index.error()); }
        Image& piece = builder_.piece(*index);
        for_each_point(area, [&](MapPoint at) {
            const Spot own = frame.from_map({at.x + 0.5, at.y + 0.5}) - corner;
            const Spot texel{own.x / stretch.x, own.y / stretch.y};
            if (texel.x >= 0 && texel.y >= 0 && texel.x < texels.width && texel.y < texels.height) {
                piece.at(at.x - area.left, at.y - area.top) =
                    multiply(source.at(floor_to_int(texel.x), floor_to_int(texel.y)), shade_);
            }
        });
        return builder_.place(*index, area.corner());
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
    TileImages images_;
    MosaicBuilder builder_;
    Pixel shade_ = white; // the layer's tint and opacity, which its pieces are multiplied by
    std::map<std::tuple<const Pixel*, int, int, Gid, Pixel>, std::uint32_t> pieces_;
};

} // namespace

Result<Mosaic> mosaic_of(const Map& map, const Opener& open) {
    LayerPainter painter(map, open);
    for (const Layer& layer : map.layers) {
        if (const Result<void> painted = painter.paint(layer); !painted) { return fail(painted.error()); }
    }
    return painter.finish();
}

} // namespace craterline::tiled
