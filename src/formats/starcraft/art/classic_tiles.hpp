#pragma once

#include "formats/starcraft/art/color_table.hpp"

// The ground art of classic StarCraft: a `.vx4` or `.vx4ex` table builds each megatile from 16 cells of a `.vr4`.
namespace craterline {

enum class TileTable : std::uint8_t { vx4, vx4ex };

// Points into both files.
struct ClassicTiles {
    TileTable kind = TileTable::vx4;
    Bytes table, cells;

    std::size_t frame_count() const;
    // 32x32.
    PaletteIndices decode(std::size_t megatile) const;
};

Result<ClassicTiles> parse_classic_tiles(TileTable kind, const File& table, const File& cells);

struct NewClassicTiles {
    ByteBuffer table, cells;
};

// Each megatile is 32x32. Cells that are equal, or mirror images, are stored once.
Result<NewClassicTiles> write_classic_tiles(TileTable kind, std::span<const PaletteIndices> megatiles);

} // namespace craterline
