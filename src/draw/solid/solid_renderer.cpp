// Four passes, each shared among the threads:
// 1. Project the faces, drop those that cannot show, and sort the rest into tiles.
// 2. Rasterise the casters' tiles into the shadow maps.
// 3. For each tile of the picture, while it is in the cache: find the nearest face at each pixel, shade each pixel
//    once, do both again for what is translucent, and lay the billboards over it.
// 4. Smooth the edges on the way to the target.
// A tile takes its faces in the order of the draws, however they were shared out, so threads change no pixel.
#include "draw/solid/solid_renderer.hpp"

namespace craterline::solid {
namespace {

struct BinJob {
    TriangleBins* bins;
    std::span<const MeshDraw> draws;
    mat4 transform;
    TriangleBins::Projection projection;
    ScreenRect area;
};

// In runs of about equal work.
std::span<const TriangleBins> share_out(BinJob whole, int threads, std::vector<TriangleBins>& batches,
                                        std::vector<BinJob>& jobs) {
    constexpr std::size_t fewest_corners = 9000;
    std::size_t total = 0;
    for (const MeshDraw& draw : whole.draws) { total += draw.range.corner_count; }
    const std::size_t most = threads == 1 ? 1 : std::min<std::size_t>(2 * threads, 16);
    const std::size_t each = std::max(total / most + 1, fewest_corners);
    batches.resize(std::max(batches.size(), most));
    std::size_t count = 0;
    for (std::span<const MeshDraw> rest = whole.draws; !rest.empty(); rest = rest.subspan(whole.draws.size())) {
        std::size_t taken = 0;
        for (std::size_t corners = 0; taken < rest.size() && (corners < each || count + 1 == most); ++taken) {
            corners += rest[taken].range.corner_count;
        }
        whole.bins = &batches[count++];
        whole.draws = rest.first(taken);
        jobs.push_back(whole);
    }
    return std::span(batches).first(count);
}

ScreenRect tile_area(std::size_t tile, Size size) {
    const int columns = tiles_over(ScreenRect::of(size)).width;
    const auto index = static_cast<int>(tile);
    return ScreenRect::at({index % columns * tile_pixels, index / columns * tile_pixels}, {tile_pixels, tile_pixels});
}

// In whole tiles and more, with a stride that spreads a tile's rows over the cache.
template <class Value>
BasicImageView<Value> padded_view(AlignedBuffer<Value>& memory, Size size) {
    const Size tiles = tiles_over(ScreenRect::of(size));
    const Size whole{tiles.width * tile_pixels + 3 * picture_margin, tiles.height * tile_pixels};
    if (memory.size() < whole.area()) { memory = AlignedBuffer<Value>(whole.area()); }
    return {memory.data() + picture_margin, size.width, size.height, whole.width};
}

} // namespace

void Renderer::draw(const Scene& scene, ImageView target, Workers& workers) {
    using enum TriangleBins::Projection;
    constexpr int band_rows = 32;
    const ScreenRect screen = ScreenRect::of(scene.lens.size);
    if (screen.empty()) { return; }
    std::vector<BinJob> jobs;
    const mat4 projection = scene.lens.projection();
    TileWork work{
        .scene = scene,
        .opaque = share_out({{}, scene.opaque, projection, perspective, screen}, workers.count(), opaque_, jobs),
        .translucent = share_out({{}, scene.translucent, projection, perspective, screen}, 1, translucent_, jobs),
        .picture = padded_view(picture_, screen.size())};
    std::array<std::span<const TriangleBins>, 2> casters;
    std::array<std::size_t, 2> shadow_tiles{};
    for (std::size_t i = 0; i < casters.size(); ++i) {
        const ShadowMap& map = scene.shadows[i];
        const ScreenRect area = ScreenRect::of(map.size);
        casters[i] = share_out({{}, map.casters, map.projection(), parallel, area}, workers.count(), casters_[i], jobs);
        work.shadows[i] = padded_view(shadows_[i], map.size);
        shadow_tiles[i] = tiles_over(area).area();
    }
    workers.for_each(jobs.size(), [&](std::size_t index) {
        const BinJob& job = jobs[index];
        job.bins->fill(job.draws, job.transform, job.projection, job.area);
    });
    workers.for_each(shadow_tiles[0] + shadow_tiles[1], [&](std::size_t index) {
        const std::size_t map = index < shadow_tiles[0] ? 0 : 1;
        const std::size_t tile = index - map * shadow_tiles[0];
        const ScreenRect area = tile_area(tile, scene.shadows[map].size);
        draw_shadow_tile(casters[map], tile, area.corner(), work.shadows[map].part(area));
    });
    workers.for_each(tiles_over(screen).area(),
                     [&](std::size_t tile) { draw_tile(work, tile, tile_area(tile, screen.size()).clipped(screen)); });
    workers.for_each(ceil_div(target.height, band_rows), [&](std::size_t band) {
        const int top = static_cast<int>(band) * band_rows;
        const ImageView rows = target.part(ScreenRect{0, top, target.width, std::min(top + band_rows, target.height)});
        target.size() == screen.size() ? smooth_edges(work.picture, top, rows)
                                       : enlarge(work.picture, top, target.height, rows);
    });
}

Hit hit_at(const Lens& lens, std::span<const MeshDraw> draws, ScreenPoint pixel) {
    TriangleBins bins;
    bins.fill(draws, lens.projection(), TriangleBins::Projection::perspective, ScreenRect::at(pixel, {1, 1}));
    return hit_in(bins, lens, pixel);
}

} // namespace craterline::solid
