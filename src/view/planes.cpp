#include "view/planes.hpp"

#include "view/terrain/landscape/landscape.hpp"

namespace craterline {
namespace {

class KnownGround {
public:
    explicit KnownGround(const Snapshot& seen) : seen_(seen), cells_(seen.terrain->cells) {}

    // Calls `write` with each plane that is wanted, and with what gives its value at a cell.
    template <class Write>
    void for_each_plane(const Planes& planes, const Write& write) const {
        if (planes.visibility) {
            write(planes.visibility, [this](CellPoint cell) { return static_cast<std::uint8_t>(sight_at(cell)); });
        }
        if (planes.terrain) {
            write(planes.terrain, [this](CellPoint cell) { return terrain_at(cell); });
        }
        if (planes.height) {
            write(planes.height, [this](CellPoint cell) { return level_at(cell); });
        }
        if (planes.creep) {
            write(planes.creep, [this](CellPoint cell) {
                return cells_.contains(cell) ? seen_.creep[tile_of(cell)] : std::uint8_t{0};
            });
        }
    }
    std::uint8_t level_at(CellPoint cell) const {
        return sight_at(cell) == TileSight::unexplored ? 0 : cells_[cell].level;
    }

private:
    static TilePoint tile_of(CellPoint cell) { return {cell.x / cells_per_tile, cell.y / cells_per_tile}; }
    TileSight sight_at(CellPoint cell) const {
        if (!cells_.contains(cell)) { return TileSight::unexplored; }
        return seen_.sight.empty() ? TileSight::visible : seen_.sight[tile_of(cell)];
    }
    std::uint8_t terrain_at(CellPoint cell) const {
        if (sight_at(cell) == TileSight::unexplored) { return Planes::no_terrain; }
        const TilePoint tile = tile_of(cell);
        const bool is_broken = std::ranges::any_of(records_of(seen_.scars[tile]), [&](const auto& record) {
            return std::ranges::count(record->made_rocky, tile) != 0;
        });
        return static_cast<std::uint8_t>(is_broken && takes_scars(cells_[cell].kind) ? TerrainKind::rocky
                                                                                     : cells_[cell].kind);
    }

    const Snapshot& seen_;
    const CellGrid<Cell>& cells_;
};

// Neighbours mostly share a cell.
template <class Value, class CellAt, class ValueAt>
void write_run(Value* out, std::size_t count, const CellAt& cell_at_pixel, const ValueAt& value_at) {
    CellPoint last{INT32_MIN, INT32_MIN};
    Value value{};
    for (std::size_t i = 0; i < count; ++i) {
        if (const CellPoint cell = cell_at_pixel(i); std::exchange(last, cell) != cell) { value = value_at(cell); }
        out[i] = value;
    }
}

template <class Value, class Of>
std::vector<Value> by_label(const Snapshot& seen, const Value* plane, std::type_identity_t<Value> none,
                            const Of& value_of) {
    std::vector<Value> values(plane ? seen.units.size() + 1 : 0, none);
    if (plane) { std::ranges::transform(seen.units, values.begin() + 1, value_of); }
    return values;
}

template <class Value>
void look_up(std::span<const Pixel> labels, const Value* __restrict values, Value* __restrict out) {
#pragma GCC unroll 8
    for (const Pixel label : labels) { *out++ = values[label]; }
}

} // namespace

Planes Planes::from(std::size_t pixel) const {
    const auto on = [pixel](auto* plane) { return plane ? plane + pixel : nullptr; };
    return {on(id), on(type), on(owner), on(health), on(visibility), on(terrain), on(height), on(creep), on(depth)};
}

UnitPlanes::UnitPlanes(const Snapshot& seen, const Planes& planes)
    : planes_(planes),
      ids_(by_label(seen, planes.id, Planes::no_unit, &SeenUnit::id)),
      types_(by_label(seen, planes.type, -1,
                      [](const SeenUnit& unit) { return static_cast<std::int32_t>(unit.type->index); })),
      owners_(by_label(seen, planes.owner, Planes::no_owner,
                       [](const SeenUnit& unit) {
                           return unit.owner == neutral ? Planes::neutral_owner : static_cast<std::int8_t>(unit.owner);
                       })),
      healths_(by_label(seen, planes.health, 0, &SeenUnit::health)) {}

void UnitPlanes::write(std::span<const Pixel> labels, std::size_t first_pixel) const {
    const Planes out = planes_.from(first_pixel);
    if (out.id) { look_up(labels, ids_.data(), out.id); }
    if (out.type) { look_up(labels, types_.data(), out.type); }
    if (out.owner) { look_up(labels, owners_.data(), out.owner); }
    if (out.health) { look_up(labels, healths_.data(), out.health); }
}

void write_ground_from_above(const Snapshot& seen, std::span<const int> columns, std::span<const int> rows,
                             const Planes& planes) {
    const auto write = [&](auto* out, const auto& value_at) {
        for (std::size_t y = 0; y < rows.size(); ++y, out += columns.size()) {
            if (y > 0 && rows[y] == rows[y - 1]) {
                std::copy_n(out - columns.size(), columns.size(), out);
            } else {
                write_run(
                    out, columns.size(), [columns, row = rows[y]](std::size_t x) { return CellPoint{columns[x], row}; },
                    value_at);
            }
        }
    };
    const KnownGround ground(seen);
    ground.for_each_plane(planes, write);
    if (!planes.depth) { return; }
    write(planes.depth, [&](CellPoint cell) {
        return Planes::ceiling - paint::level_height * static_cast<float>(ground.level_at(cell));
    });
}

void write_ground(const Snapshot& seen, std::span<const CellPoint> cells, const Planes& planes) {
    KnownGround(seen).for_each_plane(planes, [&](auto* out, const auto& value_at) {
        write_run(out, cells.size(), [cells](std::size_t i) { return cells[i]; }, value_at);
    });
}

} // namespace craterline
