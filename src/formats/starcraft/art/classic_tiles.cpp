#include "formats/starcraft/art/classic_tiles.hpp"

#include <map>

#include <fmt/core.h>

#include "formats/byte_reader.hpp"
#include "formats/byte_writer.hpp"

namespace craterline {
namespace {

constexpr std::size_t cell_bytes = cell_side * cell_side;
constexpr std::size_t cells_in_a_megatile = cells_per_tile * cells_per_tile;
constexpr std::uint32_t mirrored_bit = 1;
constexpr std::size_t most_megatiles = 65'536; // that a cv5 can name
constexpr std::size_t most_vx4_cells = 32'768;

using Cell = std::array<std::uint8_t, cell_bytes>;

constexpr std::size_t entry_bytes(TileTable kind) { return kind == TileTable::vx4 ? 2 : 4; }

std::uint32_t table_entry_at(const ClassicTiles& tiles, std::size_t offset) {
    return tiles.kind == TileTable::vx4 ? load_u16(&tiles.table[offset]) : load_u32(&tiles.table[offset]);
}

// Where texel `i` of cell `cell` lies in its megatile.
TexelPoint place_of(std::size_t cell, std::size_t i, bool mirrored) {
    const auto x = static_cast<int>(i % cell_side);
    return {static_cast<int>(cell % cells_per_tile * cell_side) + (mirrored ? cell_side - 1 - x : x),
            static_cast<int>(cell / cells_per_tile * cell_side + i / cell_side)};
}

Cell cell_of(const PaletteIndices& megatile, std::size_t cell, bool mirrored) {
    Cell texels{};
    for (std::size_t i = 0; i < cell_bytes; ++i) { texels[i] = megatile[place_of(cell, i, mirrored)]; }
    return texels;
}

} // namespace

std::size_t ClassicTiles::frame_count() const { return table.size() / (cells_in_a_megatile * entry_bytes(kind)); }

PaletteIndices ClassicTiles::decode(std::size_t megatile) const {
    PaletteIndices indices({tile_side, tile_side});
    for (std::size_t cell = 0; cell < cells_in_a_megatile; ++cell) {
        const std::uint32_t entry = table_entry_at(*this, (megatile * cells_in_a_megatile + cell) * entry_bytes(kind));
        if (entry / 2 >= cells.size() / cell_bytes) { continue; } // the file has been rewritten since it was checked
        for (std::size_t i = 0; i < cell_bytes; ++i) {
            indices[place_of(cell, i, (entry & mirrored_bit) != 0)] = cells[entry / 2 * cell_bytes + i];
        }
    }
    return indices;
}

Result<ClassicTiles> parse_classic_tiles(TileTable kind, const File& table, const File& cells) {
    const ClassicTiles tiles{kind, table.bytes, cells.bytes};
    const std::size_t megatile_bytes = cells_in_a_megatile * entry_bytes(kind);
    if (table.bytes.empty() || table.bytes.size() % megatile_bytes != 0) {
        return fail(error_at_byte(table.name, tiles.frame_count() * megatile_bytes,
                                  fmt::format("megatile {} needs {} bytes, {} left", tiles.frame_count(),
                                              megatile_bytes, table.bytes.size() % megatile_bytes)));
    }
    if (tiles.frame_count() > most_megatiles) {
        return fail(
            error_in(table.name, fmt::format("{} megatiles; the limit is {}", tiles.frame_count(), most_megatiles)));
    }
    const std::size_t cell_count = cells.bytes.size() / cell_bytes;
    for (std::size_t at = 0; at < table.bytes.size(); at += entry_bytes(kind)) {
        if (const std::size_t cell = table_entry_at(tiles, at) / 2; cell >= cell_count) {
            return fail(error_at_byte(table.name, at,
                                      fmt::format("megatile {} uses cell {}, and {} has only {}", at / megatile_bytes,
                                                  cell, cells.name, cell_count)));
        }
    }
    return tiles;
}

Result<NewClassicTiles> write_classic_tiles(TileTable kind, std::span<const PaletteIndices> megatiles) {
    NewClassicTiles written;
    std::map<Cell, std::size_t> entries;
    for (const PaletteIndices& megatile : megatiles) {
        for (std::size_t cell = 0; cell < cells_in_a_megatile; ++cell) {
            const Cell texels = cell_of(megatile, cell, false);
            const std::size_t fresh = 2 * (written.cells.size() / cell_bytes);
            const auto [found, is_new] = entries.try_emplace(texels, fresh);
            if (is_new) {
                append_bytes(written.cells, texels);
                entries.try_emplace(cell_of(megatile, cell, true), fresh | mirrored_bit);
            }
            (kind == TileTable::vx4 ? append_u16 : append_u32)(written.table, found->second);
        }
    }
    if (const std::size_t count = written.cells.size() / cell_bytes; kind == TileTable::vx4 && count > most_vx4_cells) {
        return fail(error_in(".vx4 writer", fmt::format("the tiles have {} different cells, and a .vx4 holds {}; "
                                                        "make it a .vx4ex",
                                                        count, most_vx4_cells)));
    }
    return written;
}

} // namespace craterline
