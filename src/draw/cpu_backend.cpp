#include "draw/cpu_backend.hpp"

#include <hwy/cache_control.h>

#include "draw/solid/solid_renderer.hpp"
#include "draw/sprites/band.hpp"

namespace craterline {
namespace {

// A band should fit the second-level cache, and start where a row of cells does.
int band_height(const CellLayout& cells, int width) {
    if (cells.side % 3 == 0 && cells.side != 0) { return 48; }
    if (width <= 128) { return 128; }
    return width > 2048 ? 32 : 64;
}

// The kernels fetch the rest of a sprite while they draw the one before it.
void prefetch_index(const Sprite* sprite) {
    constexpr std::size_t usual_index_lines = 4;
    if (sprite == nullptr || sprite->bytes() < usual_index_lines * cache_line_bytes) { return; }
    for (std::size_t line = 0; line < usual_index_lines; ++line) {
        hwy::Prefetch(sprite->storage() + line * cache_line_bytes);
    }
}

// A larger target would push the art out of the caches, so each band is drawn aside and then streamed to it.
constexpr std::size_t fewest_streamed_pixels = 256 * 1024;

ImageView scratch_of(Size size) {
    thread_local AlignedBuffer<Pixel> pixels;
    // An odd number of cache lines, so that the rows of a sprite do not compete for the same few sets.
    const Size padded{(ceil_div(size.width, line_pixels) | 1) * line_pixels, size.height};
    if (pixels.size() < padded.area()) { pixels = AlignedBuffer<Pixel>(padded.area()); }
    return {pixels.data(), size.width, size.height, padded.width};
}

// All that lies under the fog.
void start_band(const Band& band, const DrawList& list, const std::vector<const DrawItem*>& items) {
    if (list.has_ground()) { draw_ground(band, list); }
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (i + 5 < items.size()) { hwy::Prefetch(items[i + 5]->sprite); }
        if (i + 2 < items.size()) { prefetch_index(items[i + 2]->sprite); }
        draw_item(band, list, *items[i], i + 1 < items.size() ? items[i + 1]->sprite : nullptr);
    }
}

// Fog, and all that lies over it. The band is drawn either aside or in `out` itself.
void finish_band(const Band& band, const DrawList& list, const Canvas& out, bool streams) {
    const Canvas own = Canvas::of(band.pixels);
    const bool is_aside = own.bytes != out.bytes;
    const auto is_in_band = [&](const DrawItem& item) { return item.area.overlaps(band.area()); };
    if (list.strokes.empty() && std::ranges::none_of(list.overlays, is_in_band)) {
        if (is_aside || !list.light.empty()) { draw_through_fog(band, list, out, streams); }
        return;
    }
    // What has been streamed is slow to read back, so here that comes last.
    if (!list.light.empty()) { draw_through_fog(band, list, own, false); }
    for (const Stroke& stroke : list.strokes) { draw_stroke(band, stroke); }
    for (auto item = list.overlays.begin(); item != list.overlays.end(); ++item) {
        draw_item(band, list, *item, item + 1 == list.overlays.end() ? nullptr : item[1].sprite);
    }
    if (is_aside) { band.kernels->light_area(band.pixels, out, {}, streams); }
}

} // namespace

template <class DrawBand>
void CpuBackend::for_each_band(const DrawList& list, Size size, DrawBand draw_band) {
    const ScreenRect whole = ScreenRect::of(size);
    if (whole.empty()) { return; }
    const int height = band_height(list.cells, size.width);
    const int first_top = list.cells.corner.y % height;
    const auto bands = static_cast<std::size_t>(ceil_div(size.height - first_top, height));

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
        draw_band(ScreenRect{0, top, size.width, top + height}.clipped(whole), items_by_band_[index]);
    });
}

CpuBackend::CpuBackend(Workers& workers, const Kernels& kernels) : workers_(workers), kernels_(kernels) {}

CpuBackend::~CpuBackend() = default;

void CpuBackend::draw(const DrawList& list, ImageView target) {
    if (list.solid) {
        if (!solid_) { solid_ = std::make_unique<solid::Renderer>(); }
        solid_->draw(*list.solid, target, workers_);
    }
    draw(list, Canvas::of(target));
}

void CpuBackend::draw(const DrawList& list, const Canvas& target) {
    const bool streams = target.holds_pixels() && !list.ground.empty() &&
                         target.size.area() >= fewest_streamed_pixels && !list.items.empty();
    for_each_band(list, target.size, [&](ScreenRect area, const std::vector<const DrawItem*>& items) {
        const Canvas out = target.part(area);
        const Band band{streams || !target.holds_pixels() ? scratch_of(area.size()) : out.pixels(), area.top,
                        &kernels_};
        start_band(band, list, items);
        finish_band(band, list, out, streams);
    });
}

void CpuBackend::draw_shapes(const DrawList& list, Size size,
                             const std::function<void(ConstImageView rows, int top)>& take) {
    for_each_band(list, size, [&](ScreenRect area, const std::vector<const DrawItem*>& items) {
        const Band band{scratch_of(area.size()), area.top, &kernels_};
        fill_pixels(band.pixels, 0);
        for (const DrawItem* item : items) { draw_shape(band, *item, item->color); }
        take(band.pixels, area.top);
    });
}

} // namespace craterline
