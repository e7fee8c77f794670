#pragma once

#include "formats/starcraft/replay.hpp"
#include "support/mpq_builder.hpp"

namespace craterline::test {

// A replay of Ada (slot 1, id 0, Protoss, team 1) against a computer (slot 3, Zerg, team 2). Slot s has colour 7 - s.
struct ReplayBuilder {
    ByteBuffer map = ChkBuilder({8, 8}).bytes();
    ReplayVersion version = ReplayVersion::classic;
    std::uint32_t frames = 1000;
    ByteBuffer commands;
    ByteBuffer custom_colors = ByteBuffer(192);
    std::optional<std::uint32_t> stated_map_size;

    static constexpr std::string_view long_name = "Ada, whose name overflows the header";

    ByteBuffer bytes() const {
        const bool has_extras = version == ReplayVersion::v1_21;
        MapBytes body = block(header());
        body.raw(block(MapBytes().u32(commands.size()))).raw(block(commands));
        body.raw(block(MapBytes().u32(stated_map_size.value_or(map.size())))).raw(block(map));
        if (version != ReplayVersion::classic) {
            body.raw(block(MapBytes().zeros_to(96).text(long_name).zeros_to(1152)));
        }
        MapBytes replay = block(bytes_of(has_extras ? "seRS" : "reRS"));
        if (!has_extras) { return replay.raw(body); }
        const MapBytes colors = block(custom_colors);
        return replay.u32(20 + body.size())
            .raw(body)
            .text("Sbat")
            .u32(1)
            .u8(0)
            .text("CCLR")
            .u32(colors.size())
            .raw(colors);
    }
    File file(std::string name = "game.rep") const { return File::holding(std::move(name), bytes()); }

private:
    MapBytes header() const {
        MapBytes fields;
        fields.u8(1).u32(frames).zeros_to(0x08).u32(1234567).zeros_to(0x18).text("Final");
        fields.zeros_to(0x34).u16(96).u16(64).zeros_to(0x3A).u8(6).zeros_to(0x3C).u16(15).zeros_to(0x44).u16(4);
        fields.zeros_to(0x48).text("Host").zeros_to(0x61).text("\x03Lake");
        fields.zeros_to(0xA1 + 36).u32(1).u32(0).u8(2).u8(2).u8(1).text("Ada");
        fields.zeros_to(0xA1 + 72).u32(2).u32(255).u8(6).u8(0).u8(0).text("Open slot");
        fields.zeros_to(0xA1 + 108).u32(3).u32(255).u8(1).u8(0).u8(2).text("Brood").zeros_to(0x251);
        for (int slot = 0; slot < 8; ++slot) { fields.u32(7 - slot); }
        return fields.zeros_to(633);
    }

    MapBytes block(Bytes plain) const {
        MapBytes out;
        if (plain.empty()) { return out; }
        out.u32(~crc32(0, plain.data(), plain.size())).u32((plain.size() + 8191) / 8192);
        for (std::size_t at = 0; at < plain.size(); at += 8192) {
            const Bytes chunk = plain.subspan(at, std::min<std::size_t>(8192, plain.size() - at));
            const ByteBuffer packed = version == ReplayVersion::classic ? pkware_packed(chunk) : zlib_packed(chunk);
            const Bytes stored = packed.size() < chunk.size() ? Bytes(packed) : chunk;
            out.u32(stored.size()).raw(stored);
        }
        return out;
    }
};

} // namespace craterline::test
