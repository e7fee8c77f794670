#include "draw/render_target.hpp"

namespace craterline {

void RenderTarget::draw(const DrawList& list, CpuBackend& cpu) const {
    gpu_ ? gpu_->draw(list, area_) : cpu.draw(list, pixels_.part(area_));
}

void RenderTarget::stretch(ConstImageView picture) const {
    if (gpu_) { return gpu_->stretch(picture, area_); }
    const ImageView target = pixels_.part(area_);
    std::vector<int> columns(target.width);
    for (int x = 0; x < target.width; ++x) { columns[x] = texel_under(x, target.width, picture.width); }
    for (int y = 0, last_row = -1; y < target.height; ++y) {
        const int row = texel_under(y, target.height, picture.height);
        const Pixel* const texels = picture.row(row);
        if (std::exchange(last_row, row) == row) {
            std::copy_n(target.row(y - 1), target.width, target.row(y));
        } else if (target.width == picture.width) {
            std::copy_n(texels, target.width, target.row(y));
        } else {
            std::ranges::transform(columns, target.row(y), [&](int column) { return texels[column]; });
        }
    }
}

Result<void> draw_into(ImageView target, Gpu* gpu, const Drawing& drawing) {
    if (!gpu) { return drawing(target); }
    Result<void> drawn = drawing(RenderTarget(*gpu, target.size()));
    CRL_TRY(gpu->read(target));
    return drawn;
}

} // namespace craterline
