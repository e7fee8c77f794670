#include "draw/solid/cluster_bins.hpp"

#include <numeric>

#include "draw/solid/tile_passes.hpp"

namespace craterline::solid {

std::size_t ClusterBins::begin(std::span<const MeshDraw> draws, const Projection& projection) {
    constexpr std::size_t draws_a_job = 128;
    projection_ = projection;
    jobs_.clear();
    for (; !draws.empty(); draws = draws.subspan(jobs_.back().size())) {
        jobs_.push_back(draws.first(std::min(draws.size(), draws_a_job)));
    }
    found_.resize(std::max(found_.size(), jobs_.size()));
    return jobs_.size();
}

void ClusterBins::find(std::size_t job) {
    Found& found = found_[job];
    found.clusters.clear();
    find_clusters(jobs_[job], projection_, found.clusters);
    found.entries.resize(found.clusters.size());
    std::ranges::transform(found.clusters, found.entries.begin(), [this](const Cluster& cluster) {
        constexpr int finest_step = 17; // of a float's bits, so that there are 64 ranks to each doubling
        const int rank =
            projection_.is_parallel
                ? ranks - static_cast<int>(std::clamp(cluster.nearest, 0.0F, 1e6F))
                : (std::bit_cast<int>(1 / Lens::nearest) - std::bit_cast<int>(cluster.nearest)) >> finest_step;
        const ScreenRect box = cluster.box().moved({-projection_.area.left, -projection_.area.top});
        const auto tile_of = [](int pixel) { return static_cast<unsigned>(pixel) / tile_pixels; };
        return Entry{&cluster,
                     static_cast<std::uint64_t>(std::clamp(rank, 0, ranks - 1)),
                     tile_of(box.left),
                     tile_of(box.top),
                     tile_of(box.right - 1),
                     tile_of(box.bottom - 1)};
    });
}

// A counting sort, which keeps the order of the draws among those of one rank.
void ClusterBins::sort() {
    const std::span all = std::span(found_).first(jobs_.size());
    std::array<std::uint32_t, ranks + 1> starts{};
    for (const Found& found : all) {
        for (const Entry& entry : found.entries) { ++starts[entry.rank + 1]; }
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    by_nearness_.resize(starts.back());
    for (const Found& found : all) {
        for (const Entry& entry : found.entries) { by_nearness_[starts[entry.rank]++] = entry; }
    }

    bins_.resize(std::max(bins_.size(), tiles()));
    for (std::vector<const Cluster*>& bin : std::span(bins_).first(tiles())) { bin.clear(); }
    const auto columns = static_cast<std::size_t>(tiles_over(projection_.area).width);
    for (const Entry& entry : by_nearness_) {
        for (std::size_t row = entry.first_row; row <= entry.last_row; ++row) {
            for (std::size_t column = entry.first_column; column <= entry.last_column; ++column) {
                bins_[row * columns + column].push_back(entry.cluster);
            }
        }
    }
}

ScreenRect ClusterBins::area_of(std::size_t tile) const {
    const int columns = tiles_over(projection_.area).width;
    const auto index = static_cast<int>(tile);
    const ScreenPoint corner = projection_.area.corner() + ScreenPoint{index % columns, index / columns} * tile_pixels;
    return ScreenRect::at(corner, {tile_pixels, tile_pixels}).clipped(projection_.area);
}

} // namespace craterline::solid
