#include "view/camera.hpp"

namespace craterline {

Zoom Zoom::at_least(double factor) {
    const auto side = std::ranges::find_if(tile_sides, [&](int pixels) { return pixels >= factor * tile_side; });
    return at_level(static_cast<int>(side - tile_sides.begin()));
}

Zoom Zoom::at_most(double factor) {
    const Zoom above = at_least(factor);
    return above.factor() > factor ? at_level(above.level() - 1) : above;
}

Zoom Zoom::to_fit(Size tiles, Size window) {
    return at_most(std::min(1.0 * window.width / tiles.width, 1.0 * window.height / tiles.height) / tile_side);
}

Zoom Zoom::exactly(double factor) {
    Zoom zoom = at_least(factor);
    zoom.factor_ = factor;
    return zoom;
}

std::optional<Zoom> Zoom::from_factor(double factor) {
    const Zoom zoom = at_least(factor);
    return zoom.factor() == factor ? std::optional(zoom) : std::nullopt;
}

Camera Camera::centred_on(MapPosition centre, Zoom zoom, Size size) {
    return {zoom, Camera{zoom}.to_screen(centre) - ScreenPoint{size.width / 2, size.height / 2}, size};
}

Camera Camera::whole_map(Size tiles, Zoom zoom) {
    return {zoom, {}, {tiles.width * zoom.tile_pixels(), tiles.height * zoom.tile_pixels()}};
}

MapPosition Camera::to_map(ScreenPoint at) const {
    return {static_cast<float>((at.x + scroll.x) / zoom.factor()),
            static_cast<float>((at.y + scroll.y) / zoom.factor())};
}

MapRect Camera::area() const {
    const MapPoint first = pixel_at(to_map({}));
    const MapPoint last = pixel_at(to_map({size.width, size.height}));
    return {first.x, first.y, last.x + 1, last.y + 1};
}

TileRect Camera::tiles() const {
    const int side = zoom.tile_pixels();
    return {floor_div(scroll.x, side), floor_div(scroll.y, side), ceil_div(scroll.x + size.width, side),
            ceil_div(scroll.y + size.height, side)};
}

Camera Camera::kept_on(Size map_tiles) const {
    const Size map = whole_map(map_tiles, zoom).size;
    const auto kept = [](int position, int room) { return room < 0 ? room / 2 : std::clamp(position, 0, room); };
    return {zoom, {kept(scroll.x, map.width - size.width), kept(scroll.y, map.height - size.height)}, size};
}

} // namespace craterline
