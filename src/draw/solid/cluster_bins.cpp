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
    found_[job].clear();
    find_clusters(jobs_[job], projection_, found_[job]);
}

// A counting sort, which keeps the order of the draws among those of one rank.
void ClusterBins::sort() {
    constexpr int ranks = 1024;
    const auto rank_of = [is_parallel = projection_.is_parallel](const Cluster& cluster) {
        const int rank = is_parallel
                             ? ranks - static_cast<int>(std::clamp(cluster.nearest, 0.0F, 1e6F))
                             : (std::bit_cast<int>(1 / Lens::nearest) - std::bit_cast<int>(cluster.nearest)) >> 17;
        return std::clamp(rank, 0, ranks - 1);
    };
    const std::span all = std::span(found_).first(jobs_.size());
    std::array<std::uint32_t, ranks + 1> starts{};
    for (const std::vector<Cluster>& clusters : all) {
        for (const Cluster& cluster : clusters) { ++starts[rank_of(cluster) + 1]; }
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    by_nearness_.resize(starts.back());
    for (const std::vector<Cluster>& clusters : all) {
        for (const Cluster& cluster : clusters) { by_nearness_[starts[rank_of(cluster)]++] = &cluster; }
    }

    bins_.resize(std::max(bins_.size(), tiles()));
    for (std::vector<const Cluster*>& bin : std::span(bins_).first(tiles())) { bin.clear(); }
    const ScreenRect area = projection_.area;
    const auto columns = static_cast<unsigned>(tiles_over(area).width);
    const auto tile_of = [](int pixel) { return static_cast<unsigned>(pixel) / tile_pixels; };
    for (const Cluster* cluster : by_nearness_) {
        const ScreenRect box = cluster->box().moved({-area.left, -area.top});
        for (unsigned row = tile_of(box.top); row <= tile_of(box.bottom - 1); ++row) {
            for (unsigned column = tile_of(box.left); column <= tile_of(box.right - 1); ++column) {
                bins_[row * columns + column].push_back(cluster);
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
