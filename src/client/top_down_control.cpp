#include "client/top_down_control.hpp"

namespace craterline {

TopDownControl::TopDownControl(Size map_tiles, Size window, Zoom zoom, MapPosition centre)
    : map_tiles_(map_tiles), window_(window), zoom_(zoom) {
    look_at(centre);
}

Camera TopDownControl::camera() const {
    return Camera::centred_on({static_cast<float>(centre_.x), static_cast<float>(centre_.y)}, zoom_, window_)
        .kept_on(map_tiles_);
}

void TopDownControl::keep_on_map() {
    const auto kept = [&](double centre, int window, int tiles) {
        const double half_map = tiles * tile_side / 2.0;
        const double room = std::max(half_map - window / 2.0 / zoom_.factor(), 0.0);
        return std::clamp(centre, half_map - room, half_map + room);
    };
    centre_ = {kept(centre_.x, window_.width, map_tiles_.width), kept(centre_.y, window_.height, map_tiles_.height)};
}

void TopDownControl::resize(Size window) {
    window_ = window;
    keep_on_map();
}

void TopDownControl::look_at(MapPosition centre) {
    centre_ = {centre.x, centre.y};
    keep_on_map();
}

void TopDownControl::scroll_by(double screen_x, double screen_y) {
    centre_ = {centre_.x + screen_x / zoom_.factor(), centre_.y + screen_y / zoom_.factor()};
    keep_on_map();
}

void TopDownControl::zoom_by(int steps, ScreenPoint pivot) {
    const auto shows_all = [&] {
        const Size map = Camera::whole_map(map_tiles_, zoom_).size;
        return map.width <= window_.width && map.height <= window_.height;
    };
    const double before = zoom_.factor();
    if (steps > 0) { zoom_ = Zoom::at_level(zoom_.level() + steps); }
    for (; steps < 0 && !shows_all(); ++steps) { zoom_ = Zoom::at_level(zoom_.level() - 1); }

    const ScreenPoint from_centre = pivot - ScreenPoint{window_.width / 2, window_.height / 2};
    const double shift = zoom_.factor() / before - 1;
    scroll_by(from_centre.x * shift, from_centre.y * shift);
}

} // namespace craterline
