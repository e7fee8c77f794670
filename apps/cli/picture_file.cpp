#include "picture_file.hpp"

#include "draw/resample.hpp"

namespace craterline {
namespace {

constexpr std::size_t strip_bytes = 32 * limits::mebibyte;

} // namespace

Result<void> write_view(const std::filesystem::path& path, OffscreenRenderer& offscreen, const Snapshot& seen,
                        const Camera& camera, Size size, const observer::PictureHud* hud) {
    const double across = static_cast<double>(camera.size.width) / size.width;
    const double down = static_cast<double>(camera.size.height) / size.height;
    const std::size_t row_bytes = std::max(camera.size.width, size.width) * sizeof(Pixel);
    const int strip =
        std::max(static_cast<int>(strip_bytes / (static_cast<double>(row_bytes) * std::max(down, 1.0))), 1);

    return write_png(path, size, [&](PngWriter& png) -> Result<void> {
        const int margin = size == camera.size ? 0 : 1; // for interpolation
        for (int top = 0; top < size.height; top += strip) {
            const int bottom = std::min(top + strip, size.height);
            const ScreenRect area = ScreenRect{0, floor_to_int(top * down) - margin, camera.size.width,
                                               floor_to_int(bottom * down) + 2 * margin}
                                        .clipped(ScreenRect::of(camera.size));
            Image rows(area.size());
            CRL_TRY(offscreen.draw(seen, camera.part(area), rows.view()));
            if (size != camera.size) {
                Image sized({size.width, bottom - top});
                resample(rows.view(), sized.view(), {0, across}, {top * down - area.top, down}, Beyond::nearest);
                rows = std::move(sized);
            }
            if (hud) { hud->draw(rows.view(), top); }
            CRL_TRY(png.write_rows(rows.view()));
        }
        return {};
    });
}

} // namespace craterline
