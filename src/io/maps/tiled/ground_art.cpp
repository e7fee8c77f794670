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
        in_cells_.clear();
        has_warned_of_flat_ = false;
        if (!layer.visible || shade_ == 0) { return {}; }
        const auto located = [&](const Error& error, std::size_t line) {
            return fail(error.file.empty() ? error_at_line(layer.origin.file, line,
                                                           fmt::format("layer \"{}\": {}", layer.name, error.cause))
                                           : error);
        };
        if (const Result<void> done = paint_whole(layer); !done) { return located(done.error(), layer.origin.line); }
        for (const Object* object : drawn_objects(layer)) {
            if (const Result<void> done = paint_object(layer, *object); !done) {
                return located(done.error(), object->line);
            }
        }
        return {};
    }

    Result<Mosaic> finish() { return builder_.finish(); }

private:
    Result<void> paint_whole(const MapLayer& layer) {
        if (layer.picture) { return paint_image(layer); }
        const bool stands = !layer.gids.empty() && upright_in(layer.properties).value_or(false);
        return stands ? stand_tiles(layer) : paint_tiles(layer);
    }

    // A sprite has no blend modes, and is made whole at each zoom. What was asked to stand is warned of.
    bool can_stand(MapRect area, const MapLayer& layer, std::size_t line, bool was_asked) {
        if (mode_ == BlendMode::normal && !builder_.is_too_large(area)) { return true; }
        if (was_asked && !std::exchange(has_warned_of_flat_, true)) {
            warn_(error_at_line(layer.origin.file, line,
                                fmt::format("layer \"{}\": what has a blend mode, or is over {} pixels a side, cannot "
                                            "be upright, and lies flat",
                                            layer.name, limits::upright_side)));
        }
        return false;
    }

    static bool is_animated(TileUse use) { return use.details() != nullptr && !use.details()->frames.empty(); }

    // `lay` makes a piece of one frame, or of a tile that has none.
    Result<LaidPiece> with_frames(TileUse use, auto lay) {
        if (!is_animated(use)) { return lay(use); }
        std::vector<TimedPiece> frames;
        for (const TileFrame frame : use.details()->frames) {
            CRL_TRY(const LaidPiece laid, lay(TileUse{use.tileset, frame.id, use.flips}));
            frames.push_back({laid, frame.duration});
        }
        if (frames.size() == 1) { return frames.front().laid; }
        return builder_.animate(frames);
    }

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

    Result<LaidPiece> piece_in(Flipped source, MapRect area) {
        if (area.empty()) { return LaidPiece(); }
        CRL_TRY(const std::uint32_t index, piece_of(source, area.size()));
        return LaidPiece{index, area};
    }

    bool is_on_map(MapRect area) const { return area.overlaps(MapRect::of(map_.pixels())); }

    Result<void> place(LaidPiece laid) {
        return is_on_map(laid.area) ? builder_.place(laid.piece, laid.area.corner(), mode_) : Result<void>();
    }
    Result<void> place(Flipped source, MapRect area) {
        if (!is_on_map(area)) { return {}; }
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

    Result<Flipped> source_in(TilePoint cell, TileUse use, const MapLayer& layer) {
        return source_of(use, layer, layer.origin.line, [&] {
            return fmt::format("cell {},{}", cell.x + map_.first_cell.x, cell.y + map_.first_cell.y);
        });
    }

    MapPoint foot_of(TilePoint cell, const MapLayer& layer) const {
        return MapPoint{cell.x * map_.tile_size.width, (cell.y + 1) * map_.tile_size.height} + rounded(layer.offset);
    }

    Result<LaidPiece> piece_of_cell(TilePoint cell, const MapLayer& layer) {
        const Gid gid = layer.gids[cell.y * map_.size.width + cell.x];
        if (gid == 0) { return LaidPiece(); }
        const auto lay = [&](TileUse use) -> Result<LaidPiece> {
            CRL_TRY(const Flipped source, source_in(cell, use, layer));
            return piece_in(source, area_in_cell(source, *use.tileset));
        };
        const auto [known, is_new] = in_cells_.try_emplace(gid);
        if (is_new) { CRL_TRY(known->second, with_frames(map_.tile_of(gid), lay)); }
        return known->second.moved(foot_of(cell, layer));
    }

    Result<void> paint_cell(TilePoint cell, TileUse use, const MapLayer& layer) {
        if (is_animated(use)) {
            CRL_TRY(const LaidPiece laid, piece_of_cell(cell, layer));
            return place(laid);
        }
        CRL_TRY(const Flipped source, source_in(cell, use, layer));
        return place(source, area_in_cell(source, *use.tileset).moved(foot_of(cell, layer)));
    }

    // Tiles of a column, from the south.
    struct Run {
        std::vector<LaidPiece> parts;
        MapRect box;
    };

    Result<void> stand_run(Run run) {
        if (!map_.draws_upwards) { std::ranges::reverse(run.parts); }
        return builder_.stand(std::move(run.parts));
    }

    Result<void> extend_run(Run& run, LaidPiece laid) {
        // A tile that is taller than its cell is a whole thing already, such as a tree in a row of them.
        const auto is_whole = [&](const LaidPiece& part) { return part.area.height() > map_.tile_size.height; };
        if (!run.parts.empty() && (laid.area.empty() || is_whole(laid) || is_whole(run.parts.back()) ||
                                   builder_.is_too_large(box_around(run.box, laid.area)))) {
            CRL_TRY(stand_run(std::exchange(run, {})));
        }
        if (laid.area.empty()) { return {}; }
        run.parts.push_back(laid);
        run.box = box_around(run.box, laid.area);
        return {};
    }

    Result<void> stand_column(int x, const MapLayer& layer) {
        Run run;
        for (int y = map_.size.height - 1; y >= 0; --y) {
            CRL_TRY(const LaidPiece laid, piece_of_cell({x, y}, layer));
            const bool stands = can_stand(laid.area, layer, layer.origin.line, true);
            CRL_TRY(stands ? extend_run(run, laid) : place(laid));
        }
        return stand_run(std::move(run));
    }

    Result<void> stand_tiles(const MapLayer& layer) {
        if (!can_stand({}, layer, layer.origin.line, true)) { return paint_tiles(layer); }
        for (int step = 0; step < map_.size.width; ++step) {
            CRL_TRY(stand_column(map_.draws_leftwards ? map_.size.width - 1 - step : step, layer));
        }
        return {};
    }

    Result<void> paint_tiles(const MapLayer& layer) {
        const Size size = map_.size;
        for (int step = 0; step < std::ssize(layer.gids); ++step) {
            const int x = map_.draws_leftwards ? size.width - 1 - step % size.width : step % size.width;
            const int y = map_.draws_upwards ? size.height - 1 - step / size.width : step / size.width;
            const Gid gid = layer.gids[y * size.width + x];
            if (gid != 0) { CRL_TRY(paint_cell({x, y}, map_.tile_of(gid), layer)); }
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

    // None if nothing says.
    std::optional<bool> is_upright(const MapLayer& layer, const Object& object) const {
        std::optional<bool> said = object.upright;
        if (!said && object.tile->details() != nullptr) { said = upright_in(object.tile->details()->properties); }
        for (const Properties* wider : {&object.tile->tileset->properties, &layer.properties, &map_.properties}) {
            if (!said) { said = upright_in(*wider); }
        }
        return said;
    }

    Result<void> paint_object(const MapLayer& layer, const Object& object) {
        CRL_TRY(const LaidPiece laid,
                with_frames(*object.tile, [&](TileUse use) { return piece_of_object(layer, object, use); }));
        const std::optional<bool> upright = is_upright(layer, object);
        if (!upright.value_or(true) || !can_stand(laid.area, layer, object.line, upright.has_value())) {
            return place(laid);
        }
        return upright ? builder_.stand({laid}) : builder_.stand_unless_covered(laid);
    }

    Result<LaidPiece> piece_of_object(const MapLayer& layer, const Object& object, TileUse use) {
        CRL_TRY(const Flipped found, source_of(use, layer, object.line, [] { return "an object"; }));
        const Flipped source = found;
        const Size texels = source.size();
        if (texels.area() == 0) { return LaidPiece(); }
        shade_ = shade_of(layer, object.opacity);
        const Tileset& tileset = *object.tile->tileset;
        const Spot box{object.width > 0 ? object.width : texels.width,
                       object.height > 0 ? object.height : texels.height};
        const Spot stretch = stretch_of(texels, box, tileset);
        const Spot size = tileset.keeps_aspect ? Spot{texels.width * stretch.x, texels.height * stretch.y} : box;
        const Spot corner = (box - size) * 0.5 + Spot{tileset.offset.x * stretch.x - tileset.anchor.x * box.x,
                                                      tileset.offset.y * stretch.y - tileset.anchor.y * box.y};
        const ObjectFrame frame(layer, object);
        if (object.rotation == 0 && stretch == Spot{1, 1}) {
            const MapRect whole = MapRect::at(rounded(frame.to_map(corner)), texels);
            return piece_in(source, is_on_map(whole) ? whole : MapRect());
        }

        const MapRect area = area_under(frame, corner, size);
        if (area.empty()) { return LaidPiece(); }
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
        return LaidPiece{index, area};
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
    bool has_warned_of_flat_ = false;
    std::map<Gid, LaidPiece> in_cells_; // the layer's upright and animated tiles, from the foot of a cell
    std::map<std::tuple<const Pixel*, int, int, Gid, Pixel, int, int>, std::uint32_t> pieces_;
};

} // namespace

Result<Mosaic> mosaic_of(const Map& map, const Opener& open, const Warn& warn) {
    LayerPainter painter(map, open, warn);
    for (const MapLayer& layer : map.layers) { CRL_TRY(painter.paint(layer)); }
    return painter.finish();
}

} // namespace craterline::tiled
