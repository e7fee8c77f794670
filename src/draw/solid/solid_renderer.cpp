// Five passes, each shared among the threads:
// 1. Find the box of each cluster of faces, on the screen and in the shadow maps.
// 2. Sort the clusters into tiles, nearest first.
// 3. Rasterise the casters' tiles into the shadow maps.
// 4. For each tile of the picture, while it is in the cache: find the nearest face at each pixel, shade the pixels, do
//    both again for what is translucent, and lay the billboards over it.
// 5. Smooth the edges on the way to the target.
// No job depends on how many threads there are, so threads change no pixel.
#include "draw/solid/solid_renderer.hpp"

#include <numeric>

namespace craterline::solid {
namespace {

// In whole tiles and more, with a stride that spreads a tile's rows over the cache.
template <class Value>
BasicImageView<Value> padded_view(AlignedBuffer<Value>& memory, Size size) {
    const Size tiles = tiles_over(ScreenRect::of(size));
    const Size whole{tiles.width * tile_pixels + 3 * picture_margin, tiles.height * tile_pixels};
    if (memory.size() < whole.area()) { memory = AlignedBuffer<Value>(whole.area()); }
    return {memory.data() + picture_margin, size.width, size.height, whole.width};
}

// Several lists of jobs as one. `job` gets the list and the place in it.
template <std::size_t Lists, class Job>
void for_each_of(const std::array<std::size_t, Lists>& counts, Workers& workers, const Job& job) {
    workers.for_each(std::reduce(counts.begin(), counts.end()), [&](std::size_t index) {
        std::size_t list = 0;
        for (; index >= counts[list]; ++list) { index -= counts[list]; }
        job(list, index);
    });
}

} // namespace

void Renderer::draw(const Scene& scene, ImageView target, Workers& workers) {
    constexpr int band_rows = 32;
    const ScreenRect screen = ScreenRect::of(scene.lens.size);
    if (screen.empty()) { return; }
    auto& [near, far, opaque, translucent] = bins_;
    const Projection lens = Projection::of(scene.lens, screen);
    for_each_of(std::array{near.begin(scene.shadows[0].casters, Projection::of(scene.shadows[0])),
                           far.begin(scene.shadows[1].casters, Projection::of(scene.shadows[1])),
                           opaque.begin(scene.opaque, lens), translucent.begin(scene.translucent, lens)},
                workers, [&](std::size_t list, std::size_t job) { bins_[list].find(job); });
    workers.for_each(shadows_.size(), [&](std::size_t map) { bins_[map].sort(); });

    const TileWork work{
        scene,
        opaque,
        translucent,
        {padded_view(shadows_[0], scene.shadows[0].size), padded_view(shadows_[1], scene.shadows[1].size)},
        padded_view(picture_, screen.size())};
    // A sort is one job, so the long ones go beside the shadows.
    for_each_of(std::array{std::size_t{2}, near.tiles(), far.tiles()}, workers, [&](std::size_t list, std::size_t job) {
        list == 0 ? bins_[2 + job].sort() : draw_shadow_tile(bins_[list - 1], job, work.shadows[list - 1]);
    });
    workers.for_each(bins_[2].tiles(), [&](std::size_t tile) { draw_tile(work, tile); });
    workers.for_each(ceil_div(target.height, band_rows), [&](std::size_t band) {
        const int top = static_cast<int>(band) * band_rows;
        const ImageView rows = target.part(ScreenRect{0, top, target.width, std::min(top + band_rows, target.height)});
        target.size() == screen.size() ? smooth_edges(work.picture, top, rows)
                                       : enlarge(work.picture, top, target.height, rows);
    });
}

void survey(const Lens& lens, std::span<const MeshDraw> draws, std::span<const Pixel> labels, ImageView labelled,
            BasicImageView<float> depths, Workers& workers) {
    ClusterBins bins;
    workers.for_each(bins.begin(draws, Projection::of(lens, ScreenRect::of(lens.size))),
                     [&](std::size_t job) { bins.find(job); });
    bins.sort();
    workers.for_each(bins.tiles(), [&](std::size_t tile) {
        survey_tile(bins, tile, lens, {draws.data(), labels.data(), labelled, depths});
    });
}

Hit hit_at(const Lens& lens, std::span<const MeshDraw> draws, ScreenPoint pixel) {
    ClusterBins bins;
    const std::size_t jobs = bins.begin(draws, Projection::of(lens, ScreenRect::at(pixel, {1, 1})));
    for (std::size_t job = 0; job < jobs; ++job) { bins.find(job); }
    bins.sort();
    return hit_in(bins, lens);
}

} // namespace craterline::solid
