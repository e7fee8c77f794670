#include "tools/browser/ground_sample.hpp"

#include "base/grid.hpp"
#include "draw/sprites/pixel_rules.hpp"
#include "io/type_table.hpp"
#include "view/renderer.hpp"

namespace craterline::browse {

Result<Image> paint_ground_sample(const FileTree& data, TerrainKind kind, int scale) {
    constexpr Size tiles{16, 16};
    constexpr int side = 192; // map pixels
    CRL_TRY(const auto types, load_unit_types(data));
    const Frame frame = Frame::before_game({std::make_shared<Terrain>(terrain_from_tiles(
                                                TileGrid<TerrainKind>(tiles, kind), TileGrid<std::uint8_t>(tiles))),
                                            types});
    Image picture({side * scale, side * scale});
    const Camera camera = Camera::centred_on(position_of(corner_of({8, 8})), Zoom::at_least(scale), picture.size());
    CRL_TRY(Renderer(data, {}, [](const Error&) {}).draw(seen_by(frame, std::nullopt, 0), camera, picture.view()));
    return picture;
}

Image spread_ground(const Image& sample, Size size) {
    // There and back, so that no seam shows.
    const auto mirrored = [](int at, int side) { return at / side % 2 == 0 ? at % side : side - 1 - at % side; };
    Image ground(size);
    for_each_point(TexelRect::of(size), [&](TexelPoint at) {
        ground.at(at.x, at.y) = sample.at(mirrored(at.x, sample.width()), mirrored(at.y, sample.height()));
    });
    return ground;
}

void lay_on_ground(Image& ground, const Image& picture, TexelPoint corner, LayerMode mode) {
    for_each_point(TexelRect::at(corner, picture.size()).clipped(TexelRect::of(ground.size())), [&](TexelPoint at) {
        Pixel pixel = picture.at(at.x - corner.x, at.y - corner.y);
        if (mode == LayerMode::shadow) { pixel = shade_pixel(shade_depth(alpha_of(pixel))); }
        Pixel& below = ground.at(at.x, at.y);
        below = opaque(add_saturated(pixel, mode == LayerMode::additive ? below : scale(below, 255 - alpha_of(pixel))));
    });
}

} // namespace craterline::browse
