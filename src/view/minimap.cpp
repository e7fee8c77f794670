#include "view/minimap.hpp"

namespace craterline {
namespace {

constexpr Pixel resource_color = opaque(0x40E0F0);

Pixel halved(Pixel color) { return opaque(color >> 1 & 0x7F7F7F); }

class Plotter {
public:
    Plotter(Size map_pixels, ImageView target)
        : target_(target),
          across_(static_cast<float>(target.width) / static_cast<float>(map_pixels.width)),
          down_(static_cast<float>(target.height) / static_cast<float>(map_pixels.height)) {}

    void plot(const SeenUnit& unit) const {
        if (unit.presence == Presence::undetected || unit.presence == Presence::dying) { return; }
        const Size size{std::max(round_to_int(static_cast<float>(unit.type->size.width) * across_), 2),
                        std::max(round_to_int(static_cast<float>(unit.type->size.height) * down_), 2)};
        const Pixel color = unit.type->resource && unit.owner == neutral ? resource_color : unit.color;
        fill(ScreenRect::at(point_at(unit.stance.at) - ScreenPoint{size.width / 2, size.height / 2}, size),
             unit.presence == Presence::remembered ? halved(color) : color);
    }

    void outline(const Camera& view) const {
        const ScreenPoint from = point_at(view.to_map({}));
        const ScreenPoint to = point_at(view.to_map({view.size.width, view.size.height}));
        const ScreenRect box = ScreenRect{from.x, from.y, to.x, to.y}.clipped(ScreenRect::of(target_.size()));
        if (box.empty()) { return; }
        const int line = 1 + std::max(target_.width, target_.height) / 400;
        fill({box.left, box.top, box.right, box.top + line}, white);
        fill({box.left, box.bottom - line, box.right, box.bottom}, white);
        fill({box.left, box.top, box.left + line, box.bottom}, white);
        fill({box.right - line, box.top, box.right, box.bottom}, white);
    }

private:
    ScreenPoint point_at(MapPosition at) const { return {round_to_int(at.x * across_), round_to_int(at.y * down_)}; }
    void fill(ScreenRect area, Pixel color) const {
        const ScreenRect shown = area.clipped(ScreenRect::of(target_.size()));
        if (!shown.empty()) { fill_pixels(target_.part(shown), color); }
    }

    ImageView target_;
    float across_, down_;
};

int tile_under(int pixel, int pixels, int tiles) {
    return static_cast<int>((2 * std::int64_t{pixel} + 1) * tiles / (2 * pixels));
}

} // namespace

Size fitted_into(Size room, Size map) {
    const double scale =
        std::min(static_cast<double>(room.width) / map.width, static_cast<double>(room.height) / map.height);
    return {std::max(round_to_int(map.width * scale), 1), std::max(round_to_int(map.height * scale), 1)};
}

Minimap::Minimap(const GroundArt& art, Size tiles, Workers& workers)
    : art_(art), bare_(tiles), colors_(tiles), lit_row_(tiles.width) {
    art.paint_creep(0, {&creep_color_, 1, 1, 1});
    workers.for_each(tiles.height, [&](std::size_t row) {
        for (TilePoint tile{0, static_cast<int>(row)}; tile.x < tiles.width; ++tile.x) {
            bare_[tile] = art.color_of(tile);
        }
    });
}

// Each scar darkens the tiles that it is centred on or covers, the more the larger it is.
Pixel Minimap::damaged_color(TilePoint tile, const ScarMap::Entry& scars) const {
    Pixel color = art_.color_of(tile);
    for (const auto& record : records_of(scars)) {
        const Scar& scar = record->scar;
        const float away = length_of(position_of(corner_of(tile) + MapPoint{16, 16} - scar.at));
        if (art_.shows(scar) && (tile == tile_at(scar.at) || away <= static_cast<float>(scar.radius))) {
            const Pixel mark = scar.kind == ScarKind::blood ? opaque(0x500C08) : opaque(0x201812);
            color = over(scale(mark, std::min(40 + 5 * scar.radius, 150)), color);
        }
    }
    return color;
}

void Minimap::rebuild(const Snapshot& seen) {
    bool changed = seen.creep != creep_;
    seen.scars.for_each_change(scars_, [&](TilePoint tile) {
        bare_[tile] = damaged_color(tile, seen.scars[tile]);
        changed = true;
    });
    scars_ = seen.scars;
    if (!changed) { return; }
    creep_ = seen.creep;
    std::ranges::transform(
        bare_.values(), seen.creep.values(), colors_.values().begin(),
        [creep = creep_color_](Pixel bare, std::uint8_t covered) { return covered != 0 ? creep : bare; });
}

void Minimap::draw_ground(const Snapshot& seen, ImageView target) {
    const Size tiles = colors_.size();
    tile_of_column_.resize(target.width);
    for (int x = 0; x < target.width; ++x) { tile_of_column_[x] = tile_under(x, target.width, tiles.width); }

    for (int y = 0; y < target.height; ++y) {
        const int row = tile_under(y, target.height, tiles.height);
        if (y > 0 && row == tile_under(y - 1, target.height, tiles.height)) {
            std::copy_n(target.row(y - 1), target.width, target.row(y));
            continue;
        }
        std::span<const Pixel> colors(&colors_[{0, row}], tiles.width);
        if (!seen.sight.empty()) {
            std::ranges::transform(colors, std::span(&seen.sight[{0, row}], tiles.width), lit_row_.begin(),
                                   [](Pixel color, TileSight sight) {
                                       const Pixel out_of_sight = sight == TileSight::explored ? halved(color) : black;
                                       return sight == TileSight::visible ? color : out_of_sight;
                                   });
            colors = lit_row_;
        }
        if (target.width == tiles.width) {
            std::ranges::copy(colors, target.row(y));
        } else {
            std::ranges::transform(tile_of_column_, target.row(y), [&](int tile) { return colors[tile]; });
        }
    }
}

void Minimap::draw(const Snapshot& seen, const std::optional<Camera>& view, ImageView target) {
    rebuild(seen);
    draw_ground(seen, target);
    const Plotter plotter(seen.terrain->pixels(), target);
    for (const SeenUnit& unit : seen.units) { plotter.plot(unit); }
    if (view) { plotter.outline(*view); }
}

} // namespace craterline
