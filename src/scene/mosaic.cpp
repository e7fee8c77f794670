#include "scene/mosaic.hpp"

#include <fmt/core.h>

namespace craterline {

std::optional<std::string> Mosaic::excess_of_uprights() const {
    constexpr std::size_t least_of_a_frame = 64; // keeping a sprite costs something, however small it is
    std::vector<std::size_t> drawn;
    std::size_t different = 0;
    for (const Figure& figure : figures) {
        std::size_t of_parts = 0;
        std::size_t of_frames = 0;
        for (const Placing part : figure.parts) {
            const std::size_t area = area_of(part, figure).size().area();
            const Animation* const animation = animation_of(part.piece);
            of_parts += area;
            of_frames += animation ? std::max(area, least_of_a_frame) * animation->steps.size() : area;
        }
        drawn.push_back(std::max(figure.box.size().area(), of_parts));
        different += std::max(drawn.back(), of_frames);
    }
    if (different > limits::mosaic_texels) {
        return fmt::format("{} pixels of different upright things", limits::mosaic_texels);
    }
    std::size_t all = 0;
    for (const Upright& upright : uprights) { all += drawn[upright.figure]; }
    if (all > limits::upright_texels) { return fmt::format("{} pixels of upright things", limits::upright_texels); }
    return std::nullopt;
}

void Mosaic::lay(std::uint32_t piece, MapPoint corner, MapRect area, ImageView out) const {
    const ConstImageView image = pieces[piece].view();
    const MapRect shown = MapRect::at(corner, image.size()).clipped(area);
    if (shown.empty()) { return; }
    const int width = shown.width();
    for (int y = shown.top; y < shown.bottom; ++y) {
        const Pixel* const texels = &image.at(shown.left - corner.x, y - corner.y);
        Pixel* const pixels = &out.at(shown.left - area.left, y - area.top);
        for (int x = 0; x < width; ++x) {
            if (texels[x] != 0) { pixels[x] = alpha_of(texels[x]) == 255 ? texels[x] : over(texels[x], pixels[x]); }
        }
    }
}

int animation_clock(double ticks, double tick_ms) {
    return static_cast<int>(static_cast<std::int64_t>(std::max(ticks * tick_ms, 0.0)) & INT32_MAX);
}

} // namespace craterline
