#include "view/top_down/fog_light.hpp"

namespace craterline {

void light_corners(const TileGrid<TileSight>& sight, TileRect tiles, std::vector<std::uint8_t>& corners) {
    corners.resize(Size{tiles.width() + 1, tiles.height() + 1}.area());
    std::uint8_t* corner = corners.data();
    for (int y = tiles.top; y <= tiles.bottom; ++y) {
        const TileSight* above = &sight.nearest({0, y - 1});
        const TileSight* below = &sight.nearest({0, y});
        const auto column = [&](int x) {
            const int on_map = std::clamp(x, 0, sight.size().width - 1);
            return light_of(above[on_map]) + light_of(below[on_map]);
        };
        unsigned left = column(tiles.left - 1);
        for (int x = tiles.left; x <= tiles.right; ++x) {
            const unsigned right = column(x);
            *corner++ = static_cast<std::uint8_t>((left + right + 2) / 4);
            left = right;
        }
    }
}

} // namespace craterline
