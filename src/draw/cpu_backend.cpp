#include "draw/cpu_backend.hpp"

#include <hwy/cache_control.h>

#include "draw/band.hpp"

namespace craterline {
namespace {

// A band should fit the second-level cache, and start where a row of cells does.
int band_height(const CellLayout& cells, int width) {
    if (cells.side % 3 == 0 && cells.side != 0) { return 48; }
    return width > 2048 ? 32 : 64;
}

// Sprites are small and scattered, so the processor's own prefetcher is too late for them.
void prefetch(const DrawItem& item) {
    constexpr std::size_t most_bytes = 4096;
    if (!item.sprite) { return; }
    const std::size_t bytes = std::min(item.sprite->bytes(), most_bytes);
    for (std::size_t at = 0; at < bytes; at += cache_line_bytes) { hwy::Prefetch(item.sprite->storage() + at); }
}

} // namespace

void CpuBackend::draw(const DrawList& list, ImageView target) {
    const ScreenRect whole = ScreenRect::of(target.size());
    if (whole.empty()) { return; }
    const int height = band_height(list.cells, target.width);
    const int first_top = list.cells.corner.y % height;
    const auto bands = static_cast<std::size_t>(ceil_div(target.height - first_top, height));

    items_by_band_.resize(std::max(items_by_band_.size(), bands));
    for (auto& items : items_by_band_) { items.clear(); }
    for (const DrawItem& item : list.items) {
        const ScreenRect shown = item.area.clipped(whole);
        if (shown.empty()) { continue; }
        for (int band = (shown.top - first_top) / height; first_top + band * height < shown.bottom; ++band) {
            items_by_band_[band].push_back(&item);
        }
    }

    workers_.for_each(bands, [&](std::size_t index) {
        const int top = first_top + static_cast<int>(index) * height;
        const Band band{target, std::max(top, 0), std::min(top + height, target.height), &kernels_};
        if (!list.ground.empty()) { draw_ground(band, list); }
        const std::vector<const DrawItem*>& items = items_by_band_[index];
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (i + 1 < items.size()) { prefetch(*items[i + 1]); }
            draw_item(band, list, *items[i]);
        }
        if (!list.light.empty()) { draw_fog(band, list); }
        for (const DrawItem& item : list.overlays) { draw_item(band, list, item); }
    });
}

} // namespace craterline
