#include "view/minimap/minimap.hpp"

namespace craterline {
namespace {

constexpr Pixel resource_color = opaque(0x40E0F0);

Pixel halved(Pixel color) { return opaque(color >> 1 & 0x7F7F7F); }

class MinimapPlotter {
public:
    MinimapPlotter(Size map_pixels, Size target)
        : target_(target),
          across_(static_cast<float>(target.width) / static_cast<float>(map_pixels.width)),
          down_(static_cast<float>(target.height) / static_cast<float>(map_pixels.height)) {}

    void plot(const SeenUnit& unit, std::vector<MinimapMark>& marks) const {
        if (unit.presence == Presence::undetected || unit.presence == Presence::dying || unit.type->spell) { return; }
        const Size size{std::max(round_to_int(static_cast<float>(unit.type->size.width) * across_), 2),
                        std::max(round_to_int(static_cast<float>(unit.type->size.height) * down_), 2)};
        const Pixel color = unit.type->resource && unit.owner == neutral ? resource_color : unit.color;
        marks.push_back({ScreenRect::at(point_at(unit.stance.at) - ScreenPoint{size.width / 2, size.height / 2}, size),
                         unit.presence == Presence::remembered ? halved(color) : color, &unit});
    }

    void outline(const Camera& view, DrawList& list) const {
        const auto fill = [&](ScreenRect area, Pixel color) { list.items.push_back(fill_item(area, color)); };
        const ScreenPoint from = point_at(view.to_map({}));
        const ScreenPoint to = point_at(view.to_map({view.size.width, view.size.height}));
        const ScreenRect box = ScreenRect{from.x, from.y, to.x, to.y}.clipped(ScreenRect::of(target_));
        if (box.empty()) { return; }
        const int line = 1 + std::max(target_.width, target_.height) / 400;
        fill({box.left, box.top, box.right, box.top + line}, white);
        fill({box.left, box.bottom - line, box.right, box.bottom}, white);
        fill({box.left, box.top, box.left + line, box.bottom}, white);
        fill({box.right - line, box.top, box.right, box.bottom}, white);
    }

private:
    ScreenPoint point_at(MapPosition at) const { return {round_to_int(at.x * across_), round_to_int(at.y * down_)}; }

    Size target_;
    float across_, down_;
};

} // namespace

std::vector<MinimapMark> minimap_marks(const Snapshot& seen, Size size) {
    std::vector<MinimapMark> marks;
    const MinimapPlotter plotter(seen.terrain->pixels(), size);
    for (const SeenUnit& unit : seen.units) { plotter.plot(unit, marks); }
    std::ranges::sort(marks, std::greater(), [](const MinimapMark& mark) {
        return std::tuple(mark.area.size().area(), mark.area.top, mark.area.left, mark.area.right, mark.color,
                          mark.unit);
    });
    return marks;
}

Size fitted_into(Size room, Size map) {
    const double scale =
        std::min(static_cast<double>(room.width) / map.width, static_cast<double>(room.height) / map.height);
    return {std::max(round_to_int(map.width * scale), 1), std::max(round_to_int(map.height * scale), 1)};
}

Minimap::Minimap(const GroundArt& art, Size tiles, Workers& workers)
    : art_(art), bare_(tiles), uprights_(art.colors_of_uprights()), colors_(tiles), lit_(tiles) {
    art.paint_creep(0, {&creep_color_, 1, 1, 1});
    workers.for_each(tiles.height, [&](std::size_t row) {
        for (TilePoint tile{0, static_cast<int>(row)}; tile.x < tiles.width; ++tile.x) {
            bare_[tile] = art.color_of(tile);
        }
    });
}

// Each scar darkens the tiles that it is centred on or covers, the more the larger it is.
Pixel Minimap::damaged_color(TilePoint tile, const ScarMap::Entry& scars) const {
    constexpr Pixel blood = opaque(0x500C08);
    constexpr Pixel scorch = opaque(0x201812);
    // of 255
    constexpr int least_cover = 40;
    constexpr int cover_per_radius = 5;
    constexpr int most_cover = 150;
    Pixel color = art_.color_of(tile);
    for (const auto& record : records_of(scars)) {
        const Scar& scar = record->scar;
        const float away = length_of(position_of(corner_of(tile) + MapPoint{16, 16} - scar.at));
        if (art_.shows(scar) && (tile == tile_at(scar.at) || away <= static_cast<float>(scar.radius))) {
            const Pixel mark = scar.kind == ScarKind::blood ? blood : scorch;
            color = over(scale(mark, std::min(least_cover + cover_per_radius * scar.radius, most_cover)), color);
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
    std::ranges::transform(uprights_.values(), colors_.values(), colors_.values().begin(),
                           [](Pixel standing, Pixel ground) { return over(standing, ground); });
}

ConstImageView Minimap::lit_colors(const Snapshot& seen) {
    if (seen.sight.empty()) {
        std::ranges::copy(colors_.values(), lit_.pixels().begin());
        return lit_.view();
    }
    std::ranges::transform(colors_.values(), seen.sight.values(), lit_.pixels().begin(),
                           [](Pixel color, TileSight sight) {
                               const Pixel out_of_sight = sight == TileSight::explored ? halved(color) : black;
                               return sight == TileSight::visible ? color : out_of_sight;
                           });
    return lit_.view();
}

void Minimap::draw(const Snapshot& seen, const std::optional<Camera>& view, const RenderTarget& target,
                   CpuBackend& cpu) {
    rebuild(seen);
    target.stretch(lit_colors(seen));
    marks_.clear();
    for (const MinimapMark& mark : minimap_marks(seen, target.size())) {
        marks_.items.push_back(fill_item(mark.area, mark.color));
    }
    if (view) { MinimapPlotter(seen.terrain->pixels(), target.size()).outline(*view, marks_); }
    target.draw(marks_, cpu);
}

} // namespace craterline
