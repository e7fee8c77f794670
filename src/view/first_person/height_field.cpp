#include "view/first_person/height_field.hpp"

#include "base/math/hash.hpp"
#include "view/terrain/landscape/field.hpp"
#include "view/terrain/landscape/landscape.hpp"

namespace craterline {
namespace {

constexpr int nodes_per_tile = tile_side / node_spacing;
constexpr float flight_height = 64;
constexpr float deepest_crater = 22;

// Bowls do not add up, and nor do rims, so a shelled field is churned and not dug ever deeper.
float dent_at(MapPosition at, const ScarMap::Entry& scars) {
    // of the radius
    constexpr float crater_depth = 0.34F;
    constexpr float footprint_depth = 0.08F;
    constexpr float rim_height = 0.26F;
    constexpr float rim_narrowness = 2.2F;
    float bowl = 0;
    float rim = 0;
    for (const auto& record : records_of(scars)) {
        const Scar& scar = record->scar;
        if (scar.kind != ScarKind::crater && scar.kind != ScarKind::footprint) { continue; }
        const auto radius = static_cast<float>(scar.radius);
        const float out = length_of(at - position_of(scar.at)) / radius;
        const float depth =
            scar.kind == ScarKind::crater ? std::min(crater_depth * radius, deepest_crater) : footprint_depth * radius;
        const float inside = branchless::positive(1 - out * out);
        const float on_rim = branchless::positive(1 - std::abs(out - 1) * rim_narrowness);
        bowl = std::max(bowl, depth * inside);
        rim = std::max(rim, depth * rim_height * smoothstep(on_rim));
    }
    return rim - bowl;
}

} // namespace

HeightField::HeightField(CellGrid<std::int16_t> landscape, Mood mood)
    : landscape_(std::move(landscape)),
      roughness_(mood == Mood::platform || mood == Mood::install ? 0 : 2),
      is_made_({landscape_.size().width / cells_per_tile, landscape_.size().height / cells_per_tile}),
      nodes_(node_count().area()) {}

Size HeightField::node_count() const {
    return {is_made_.size().width * nodes_per_tile, is_made_.size().height * nodes_per_tile};
}

void HeightField::use(const ScarMap& scars, const TileGrid<TileSight>& sight) {
    scars.for_each_change(scars_, [&](TilePoint tile) { is_made_[tile] = 0; });
    scars_ = scars;
    if (sight != sight_) { explore(sight); }
}

void HeightField::explore(const TileGrid<TileSight>& sight) {
    const auto is_explored = [&](int x, int y) { return sight.nearest({x, y}) != TileSight::unexplored; };
    const auto settle_corner = [&](TilePoint corner) {
        const auto [x, y] = corner;
        known_[corner] =
            is_explored(x - 1, y - 1) || is_explored(x, y - 1) || is_explored(x - 1, y) || is_explored(x, y) ? 1 : 0;
    };
    if (sight.empty() || sight_.empty()) {
        known_ = TileGrid<std::uint8_t>(sight.empty() ? Size() : Size{sight.size().width + 1, sight.size().height + 1});
        for_each_point(known_.bounds(), settle_corner);
        std::ranges::fill(is_made_.values(), 0);
    } else {
        for_each_point(sight.bounds(), [&](TilePoint tile) {
            if ((sight[tile] == TileSight::unexplored) == (sight_[tile] == TileSight::unexplored)) { return; }
            for_each_point(TileRect::at(tile, {2, 2}), settle_corner);
            // Its corners shape the tiles beside it, and those the slopes at the edges of the next.
            for_each_point(TileRect::at(tile, {1, 1}).grown(2).clipped(sight.bounds()),
                           [&](TilePoint near) { is_made_[near] = 0; });
        });
    }
    sight_ = sight;
}

// It fades across the same tiles as the fog's light does.
float HeightField::known_share_at(MapPosition at) const {
    if (known_.empty()) { return 1; }
    const TilePoint tile = tile_at(at);
    const MapPosition within = (at - position_of(corner_of(tile))) * (1.0F / tile_side);
    const auto across = [&](int down) {
        return mix(known_.nearest(tile + TilePoint{0, down}), known_.nearest(tile + TilePoint{1, down}), within.x);
    };
    return mix(across(0), across(1), within.y);
}

float HeightField::bare_height_at(MapPosition at) const {
    return paint::height_on(landscape_, at) * known_share_at(at);
}

float HeightField::height_at(MapPosition at) const { return bare_height_at(at) + dent_at(at, scars_[tile_at(at)]); }

float HeightField::flight_level_at(MapPosition at) const {
    constexpr int spacing = 40;
    float sum = 0;
    for_each_point(MapRect{-1, -1, 2, 2},
                   [&](MapPoint way) { sum += bare_height_at(at + position_of(way * spacing)); });
    return sum / 9 + flight_height;
}

void HeightField::make_nodes(TilePoint tile) {
    constexpr int side = nodes_per_tile + 2; // with a border to judge slopes by
    const MapPoint first = corner_of(tile) - MapPoint{node_spacing, node_spacing};
    std::array<std::array<float, side>, side> bare{};
    for_each_point(MapRect::of({side, side}), [&](MapPoint node) {
        bare[node.y][node.x] = bare_height_at(position_of(first + node * node_spacing));
    });
    for_each_point(MapRect::of({side, side}).grown(-1), [&](MapPoint node) {
        const auto [x, y] = node;
        const MapPoint at = first + node * node_spacing;
        const float rise = std::abs(bare[y][x + 1] - bare[y][x - 1]) + std::abs(bare[y + 1][x] - bare[y - 1][x]);
        const float crag = roughness_ * saturate(rise / 4 - 1) * (unit_fraction(hash_position(at.x, at.y)) - 0.5F);
        nodes_.data()[(at.y * node_count().width + at.x) / node_spacing] =
            bare[y][x] + crag + dent_at(position_of(at), scars_[tile]);
    });
    is_made_[tile] = 1;
}

HeightNodes HeightField::nodes(TileRect tiles, Workers& workers) {
    std::vector<TilePoint> stale;
    for_each_point(tiles.clipped(is_made_.bounds()), [&](TilePoint tile) {
        if (is_made_[tile] == 0) { stale.push_back(tile); }
    });
    workers.for_each(stale.size(), [&](std::size_t index) { make_nodes(stale[index]); });
    return {nodes_.data(), node_count().width, node_count().height, node_count().width};
}

} // namespace craterline
