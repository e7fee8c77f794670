#include "framing.hpp"

#include "view/minimap/minimap.hpp"

namespace craterline {

Framing whole_map_framing(Size tiles, const Options& options) {
    const Size size = options.zoom ? Camera::whole_map(tiles, *options.zoom).size : fitted_into(options.size, tiles);
    const Zoom zoom = Zoom::at_least(static_cast<double>(size.width) / (tiles.width * tile_side));
    return {Camera::whole_map(tiles, zoom), size};
}

Size minimap_size(Size tiles, const Options& options) {
    return fitted_into(
        {std::min(options.size.width, limits::minimap_side), std::min(options.size.height, limits::minimap_side)},
        tiles);
}

} // namespace craterline
