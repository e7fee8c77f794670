#include "formats/starcraft/replay.hpp"

#include <algorithm>
#include <bit>

#include <fmt/core.h>
#include <zlib.h>

#include "base/limits.hpp"
#include "formats/byte_reader.hpp"
#include "formats/starcraft/code_page.hpp"
#include "formats/starcraft/pkware.hpp"
#include "formats/zlib_stream.hpp"

namespace craterline {
namespace {

constexpr std::size_t signature_offset = 12;
constexpr std::size_t replay_header_bytes = 633;
constexpr std::size_t long_name_bytes = 96;
constexpr std::size_t custom_color_bytes = 16;
// Nearly five days of play. The false counts of real replays are in the billions.
constexpr std::uint32_t most_believable_frames = 10'000'000;

// Reads the checksummed, packed blocks that a replay is a run of. After an error every block is empty.
class BlockReader : public ByteReader {
public:
    explicit BlockReader(const File& file, std::size_t origin = 0) : ByteReader(file, origin), file_name_(file.name) {}

    ByteBuffer block(std::size_t size, std::string_view what) {
        if (size == 0) { return {}; } // not even a checksum is stored
        constexpr std::size_t chunk_bytes = 8192;
        const std::size_t start = offset();
        if (left() < 8) { refuse_at(start + left(), fmt::format("the file ends before {}", what)); }
        const std::uint32_t checksum = u32(what);
        if (const std::size_t chunks = u32(what); chunks != (size + chunk_bytes - 1) / chunk_bytes) {
            refuse_at(start + 4, fmt::format("{} cannot have {} chunks for {} bytes", what, chunks, size));
        }
        ByteBuffer unpacked;
        while (unpacked.size() < size && !error()) {
            const std::size_t wanted = std::min(chunk_bytes, size - unpacked.size());
            unpacked.resize(unpacked.size() + wanted);
            read_chunk(std::span(unpacked).last(wanted), what);
        }
        if (static_cast<std::uint32_t>(~crc32(0, unpacked.data(), unpacked.size())) != checksum) {
            refuse_at(start, fmt::format("the checksum of {} does not match", what));
        }
        return error() ? ByteBuffer{} : std::move(unpacked);
    }

    // A block whose size is in a block before it.
    ByteBuffer sized_block(std::size_t limit, std::string_view what) {
        const std::size_t start = offset();
        const ByteBuffer field = block(4, what);
        const std::size_t size = field.empty() ? 0 : load_u32(field.data());
        if (size > limit) {
            refuse_at(start, fmt::format("{} unpacks to {} bytes, over the limit of {}", what, size, limit));
        }
        return block(size, what);
    }

    bool met_zlib() const { return met_zlib_; }

private:
    void read_chunk(std::span<std::uint8_t> into, std::string_view what) {
        const std::size_t length = u32(what);
        const std::size_t start = offset();
        const File chunk{file_name_, take(length, what)};
        if (error()) { return; }
        if (length == into.size()) { // tested first, because a raw chunk can begin like a zlib stream
            std::ranges::copy(chunk.bytes, into.begin());
            return;
        }
        const bool is_zlib = length > 0 && chunk.bytes[0] == 0x78;
        met_zlib_ = met_zlib_ || is_zlib;
        const auto written = is_zlib ? unpack_zlib(chunk, start, into) : unpack_pkware(chunk, start, into);
        if (!written) {
            refuse_at(written.error().position, fmt::format("in {}, {}", what, written.error().cause));
        } else if (*written != into.size()) {
            refuse_at(start, fmt::format("a chunk of {} unpacks to {} bytes, not {}", what, *written, into.size()));
        }
    }

    std::string file_name_;
    bool met_zlib_ = false;
};

std::string text_field(Bytes bytes, std::size_t offset, std::size_t size, const CodePage& page) {
    return display_text(before_nul(as_text(bytes.subspan(offset, size))), page);
}

void read_header(Bytes header, const CodePage& page, Replay& replay) {
    replay.header_frames = load_u32(&header[0x01]);
    replay.seed = load_u32(&header[0x08]);
    replay.title = text_field(header, 0x18, 28, page);
    replay.header_map_size = {load_u16(&header[0x34]), load_u16(&header[0x36])};
    replay.speed = header[0x3A];
    replay.game_type = load_u16(&header[0x3C]);
    replay.header_tileset = load_u16(&header[0x44]);
    replay.host = text_field(header, 0x48, 25, page);
    replay.header_map_name = text_field(header, 0x61, 32, page);
    for (int slot = 0; slot < 8; ++slot) { replay.colors[slot] = starcraft_color(load_u32(&header[0x251 + slot * 4])); }
}

// `long_names` is empty before version 1.18. The header cuts a name after 24 bytes.
std::vector<ReplayPlayer> read_players(Bytes header, Bytes long_names, const CodePage& page) {
    constexpr std::size_t slot_bytes = 36;
    constexpr int computer = 1;
    constexpr int human = 2;
    std::vector<ReplayPlayer> players;
    for (int slot = 0; slot < starcraft_players; ++slot) {
        const Bytes record = header.subspan(0xA1 + slot * slot_bytes, slot_bytes);
        const int type = record[8];
        if ((type != computer && type != human) || record[11] == 0) { continue; }
        std::string name =
            long_names.empty() ? "" : text_field(long_names, slot * long_name_bytes, long_name_bytes, page);
        players.push_back({.slot = slot,
                           .id = record[4],
                           .computer = type == computer,
                           .race = record[9],
                           .team = record[10],
                           .name = name.empty() ? text_field(record, 11, 25, page) : std::move(name)});
    }
    return players;
}

// Four floats to a slot, RGBA. All zeros means no choice.
void read_custom_colors(Bytes block, ColorChoices& colors) {
    for (std::size_t slot = 0; slot < colors.size(); ++slot) {
        const Bytes record = block.subspan(slot * custom_color_bytes, custom_color_bytes);
        if (std::ranges::all_of(record, [](std::uint8_t byte) { return byte == 0; })) { continue; }
        const auto channel = [&](std::size_t index) {
            const auto value = std::bit_cast<float>(load_u32(&record[index * 4]));
            return value > 0 ? round_to_int(std::min(value, 1.0F) * 255) : 0; // NaN gives 0
        };
        colors[slot] = rgba(channel(0), channel(1), channel(2));
    }
}

Result<void> read_extra_sections(const File& file, std::size_t offset, Replay& replay) {
    ByteReader reader(file);
    reader.seek(offset, "the extra sections");
    while (reader.left() > 0 && !reader.error()) {
        if (replay.extra_sections.size() == limits::replay_extra_sections) {
            reader.refuse_at(reader.offset(),
                             fmt::format("more than {} extra sections", limits::replay_extra_sections));
        }
        const std::string tag(as_text(reader.take(4, "an extra section's tag")));
        const std::size_t length = reader.u32("an extra section's length");
        const std::size_t start = reader.offset();
        const Bytes data = reader.take(length, "an extra section");
        replay.extra_sections.push_back(tag);
        if (tag == "CCLR" && !reader.error()) {
            BlockReader inner({file.name, data}, start);
            const ByteBuffer block = inner.block(starcraft_players * custom_color_bytes, "the colour table");
            if (inner.error()) { return fail(*inner.error()); }
            read_custom_colors(block, replay.colors);
        }
    }
    if (reader.error()) { return fail(*reader.error()); }
    return {};
}

int believable_frames(const Replay& replay) {
    const int stated = replay.header_frames > most_believable_frames ? 0 : static_cast<int>(replay.header_frames);
    return std::max(stated, replay.last_command_frame());
}

} // namespace

bool has_replay_signature(Bytes bytes) {
    // With the two fields before it, one chunk of 4 bytes, so that no text can match.
    if (bytes.size() < signature_offset + 4 || load_u32(&bytes[4]) != 1 || load_u32(&bytes[8]) != 4) { return false; }
    const std::string_view signature = as_text(bytes.subspan(signature_offset, 4));
    return signature == "reRS" || signature == "seRS";
}

Result<Replay> parse_replay(const File& file, const CodePage& page) {
    BlockReader reader(file);
    if (reader.left() >= signature_offset + 4 && !has_replay_signature(file.bytes)) {
        reader.refuse_at(signature_offset, "not a StarCraft replay: it has no reRS or seRS signature");
    }
    const bool has_extra_sections = as_text(reader.block(4, "the replay signature")) == "seRS";
    const std::size_t extra_sections = has_extra_sections ? reader.u32("the offset of the extra sections") : 0;
    const ByteBuffer header = reader.block(replay_header_bytes, "the header");

    Replay replay;
    replay.command_stream =
        File::holding(file.name + ": commands", reader.sized_block(limits::replay_command_bytes, "the command list"));
    replay.map = File::holding(file.name + ": scenario.chk", reader.sized_block(limits::unpacked_map_bytes, "the map"));
    if (reader.met_zlib()) { replay.version = ReplayVersion::v1_18; }
    if (has_extra_sections) { replay.version = ReplayVersion::v1_21; }
    const std::size_t long_names_size =
        replay.version == ReplayVersion::classic ? 0 : starcraft_players * long_name_bytes;
    const ByteBuffer long_names = reader.block(long_names_size, "the name table");
    if (reader.error()) { return fail(*reader.error()); }

    replay.code_page = page;
    read_header(header, page, replay);
    replay.players = read_players(header, long_names, page);
    if (has_extra_sections) { CRL_TRY(read_extra_sections(file, extra_sections, replay)); }
    CRL_TRY(auto commands, parse_replay_commands(replay.command_stream));
    replay.commands = std::move(commands);
    replay.frames = believable_frames(replay);
    return replay;
}

} // namespace craterline
