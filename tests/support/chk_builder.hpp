#pragma once

#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "base/coordinates.hpp"

namespace craterline::test {

// Little-endian fields, one after another.
struct MapBytes : ByteBuffer {
    MapBytes& u8(std::uint32_t value) {
        push_back(static_cast<std::uint8_t>(value));
        return *this;
    }
    MapBytes& u16(std::uint32_t value) { return u8(value).u8(value >> 8); }
    MapBytes& u32(std::uint32_t value) { return u16(value).u16(value >> 16); }
    MapBytes& raw(Bytes bytes) {
        insert(end(), bytes.begin(), bytes.end());
        return *this;
    }
    MapBytes& text(std::string_view characters) { return raw(bytes_of(characters)); }
    MapBytes& zeros_to(std::size_t offset) {
        resize(offset);
        return *this;
    }
};

// Tile ids of the badlands tileset.
namespace badlands_tile {
constexpr std::uint16_t creep = 0x10, dirt = 0x20, high_dirt = 0x40, water = 0x60, grass = 0x80;
}

// A bare StarCraft scenario: `ChkBuilder({64, 48}).name("Duel").unit(214, 0, {96, 96}).file()`.
class ChkBuilder {
public:
    explicit ChkBuilder(Size tiles, int tileset = 0, std::uint16_t fill = badlands_tile::dirt)
        : size_(tiles), tileset_(tileset), tile_ids_(tiles.area(), fill) {}

    ChkBuilder& tile(TilePoint at, std::uint16_t id) {
        tile_ids_.at(at.y * size_.width + at.x) = id;
        return *this;
    }
    ChkBuilder& name(std::string_view stored) {
        return section("STR ", MapBytes().u16(1).u16(4).text(stored).u8(0)).section("SPRP", MapBytes().u16(1).u16(0));
    }
    // `state`: 1 cloaked, 2 burrowed, 4 lifted, 8 hallucination.
    ChkBuilder& unit(int type, int owner, MapPoint at, int health_percent = 100, int state = 0) {
        MapBytes record;
        record.u32(0).u16(at.x).u16(at.y).u16(type).u16(0).u16(0x1F).u16(2).u8(owner).u8(health_percent);
        return section("UNIT", record.zeros_to(26).u16(state).zeros_to(36));
    }
    // With flags 0 the id is a unit type.
    ChkBuilder& sprite(int id, int owner, MapPoint at, int flags = 0x1000) {
        return section("THG2", MapBytes().u16(id).u16(at.x).u16(at.y).u8(owner).u8(0).u16(flags));
    }
    // Follows the sections that every map has.
    ChkBuilder& section(std::string_view tag, Bytes data) { return section(tag, data, static_cast<int>(data.size())); }
    ChkBuilder& section(std::string_view tag, Bytes data, int stated_size) {
        sections_.text(tag).u32(stated_size).raw(data);
        return *this;
    }

    ByteBuffer bytes() const {
        MapBytes chk;
        chk.text("VER ").u32(2).u16(205).text("ERA ").u32(2).u16(tileset_);
        chk.text("DIM ").u32(4).u16(size_.width).u16(size_.height).text("MTXM").u32(tile_ids_.size() * 2);
        for (const std::uint16_t id : tile_ids_) { chk.u16(id); }
        return chk.raw(sections_);
    }
    File file(std::string file_name = "map.chk") const { return File::holding(std::move(file_name), bytes()); }

private:
    Size size_;
    int tileset_;
    std::vector<std::uint16_t> tile_ids_;
    MapBytes sections_;
};

} // namespace craterline::test
