#include "formats/starcraft/art/grp.hpp"

#include <map>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "formats/byte_reader.hpp"
#include "formats/byte_writer.hpp"

namespace craterline {
namespace {

constexpr std::size_t header_bytes = 6;
constexpr std::size_t grp_frame_bytes = 8;
constexpr std::uint32_t wide_bit = 1U << 31;
constexpr unsigned skip_code = 0x80;
constexpr unsigned repeat_code = 0x40;

struct RowFault {
    std::size_t at; // in the frame's data
    std::string_view cause;
};

// Both checks and decodes, so that the two cannot disagree. `out` is zeroed; a run is cut at its end.
std::optional<RowFault> expand_row(Bytes data, std::size_t y, std::span<std::uint8_t> out) {
    const RowFault cut_off{data.size(), "runs past the end of the file"};
    if (2 * y + 2 > data.size()) { return cut_off; }
    for (std::size_t at = load_u16(&data[2 * y]); !out.empty();) {
        if (at >= data.size()) { return cut_off; }
        const unsigned code = data[at++];
        const std::size_t run = code >= skip_code ? code - skip_code : code % repeat_code;
        if (run == 0) { return RowFault{at - 1, "has a run of no length"}; }
        const std::size_t count = std::min(run, out.size());
        if (code < skip_code) {
            const bool repeats = code >= repeat_code;
            const std::size_t stored = repeats ? 1 : count;
            if (stored > data.size() - at) { return cut_off; }
            repeats ? std::fill_n(out.begin(), count, data[at]) : std::copy_n(&data[at], count, out.begin());
            at += stored;
        }
        out = out.subspan(count);
    }
    return {};
}

std::optional<Error> check_rows(const File& file, const Grp& grp) {
    ByteBuffer row;
    for (std::size_t i = 0; i < grp.frames.size(); ++i) {
        const GrpFrame& frame = grp.frames[i];
        row.resize(frame.size.width);
        for (int y = 0; y < frame.size.height && !row.empty(); ++y) {
            if (const auto fault = expand_row(frame.data, y, row)) {
                return error_at_byte(file.name, file.bytes.size() - frame.data.size() + fault->at,
                                     fmt::format("row {} of frame {} {}", y, i, fault->cause));
            }
        }
    }
    return {};
}

// No flag marks a file of plain bytes, but its frames fill it exactly.
bool is_plain(const File& file, const Grp& grp) {
    std::map<std::size_t, std::size_t> areas; // by offset, since frames may share their data
    for (const GrpFrame& frame : grp.frames) {
        std::size_t& area = areas[file.bytes.size() - frame.data.size()];
        area = std::max(area, frame.size.area());
    }
    std::size_t end = header_bytes + grp.frames.size() * grp_frame_bytes;
    for (const auto& [offset, area] : areas) {
        if (offset != end) { return false; }
        end += area;
    }
    return end == file.bytes.size();
}

std::size_t run_length(Bytes row, std::size_t most) {
    std::size_t length = 1;
    while (length < std::min(row.size(), most) && row[length] == row[0]) { ++length; }
    return length;
}

void append_row(ByteBuffer& file, Bytes row) {
    constexpr std::size_t worth_repeating = 3;
    const auto is_literal = [](Bytes rest) {
        return rest[0] != 0 && run_length(rest, worth_repeating) < worth_repeating;
    };
    while (!row.empty()) {
        std::size_t count = 1;
        if (row[0] == 0) {
            count = run_length(row, skip_code - 1);
            append_u8(file, skip_code | count);
        } else if (is_literal(row)) {
            while (count < std::min<std::size_t>(row.size(), repeat_code - 1) && is_literal(row.subspan(count))) {
                ++count;
            }
            append_u8(file, count);
            append_bytes(file, row.first(count));
        } else {
            count = run_length(row, repeat_code - 1);
            append_u8(file, repeat_code | count);
            append_u8(file, row[0]);
        }
        row = row.subspan(count);
    }
}

// False when a row starts too far in for its 16-bit offset.
bool append_rows(ByteBuffer& file, const PaletteIndices& indices) {
    const std::size_t start = file.size();
    const Size size = indices.size();
    file.resize(start + 2 * size.height);
    for (int y = 0; y < size.height; ++y) {
        if (!std::in_range<std::uint16_t>(file.size() - start)) { return false; }
        store_u16(&file[start + 2 * y], file.size() - start);
        append_row(file, indices.values().subspan(y * size.width, size.width));
    }
    return true;
}

} // namespace

PaletteIndices Grp::decode(std::size_t frame) const {
    const GrpFrame& source = frames[frame];
    PaletteIndices indices(source.size);
    if (!run_length_coded) {
        std::ranges::copy(source.data.first(source.size.area()), indices.values().begin());
        return indices;
    }
    for (int y = 0; y < source.size.height; ++y) {
        expand_row(source.data, y, indices.values().subspan(y * source.size.width, source.size.width));
    }
    return indices;
}

Result<Grp> parse_grp(const File& file) {
    ByteReader reader(file);
    const std::size_t count = reader.u16("the frame count");
    Grp grp{{reader.u16("the box's width"), reader.u16("the box's height")}};
    const Bytes table = reader.take(count * grp_frame_bytes, fmt::format("the table of {} frames", count));
    if (count == 0) { reader.refuse_at(0, "not a GRP file: it has no frames"); }
    std::size_t texels = 0;
    for (std::size_t at = 0; at < table.size() && !reader.error(); at += grp_frame_bytes) {
        const std::uint32_t word = load_u32(&table[at + 4]);
        const Size size{table[at + 2] + ((word & wide_bit) != 0 ? 256 : 0), table[at + 3]};
        texels += size.area();
        if (texels > limits::grp_texels) {
            reader.refuse_at(header_bytes + at,
                             fmt::format("the frames pass the limit of {} texels", limits::grp_texels));
        }
        reader.seek(word & ~wide_bit, fmt::format("frame {}", grp.frames.size()));
        grp.frames.push_back({{table[at], table[at + 1]}, size, file.bytes.subspan(reader.offset())});
    }
    if (reader.error()) { return fail(*reader.error()); }

    if (const auto fault = check_rows(file, grp)) {
        if (!is_plain(file, grp)) { return fail(*fault); }
        grp.run_length_coded = false;
    }
    return grp;
}

Result<ByteBuffer> write_grp(std::span<const NewGrpFrame> frames, Size box, bool run_length_coded) {
    const auto refusal = [](std::string cause) { return fail(error_in("GRP writer", std::move(cause))); };
    if (frames.empty() || !std::in_range<std::uint16_t>(frames.size()) || !std::in_range<std::uint16_t>(box.width) ||
        !std::in_range<std::uint16_t>(box.height)) {
        return refusal(
            fmt::format("{} frames in a box of {}x{} do not fit the format", frames.size(), box.width, box.height));
    }
    ByteBuffer file;
    append_u16(file, frames.size());
    append_u16(file, box.width);
    append_u16(file, box.height);
    file.resize(header_bytes + frames.size() * grp_frame_bytes);
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const auto& [offset, indices] = frames[i];
        const bool wide = indices.size().width > 255;
        const std::array fields{offset.x, offset.y, indices.size().width - (wide ? 256 : 0), indices.size().height};
        if (!std::ranges::all_of(fields, std::in_range<std::uint8_t, int>)) {
            return refusal(
                fmt::format("the offset and size of frame {} must be from 0 to 255; its width may be 511", i));
        }
        std::uint8_t* record = &file[header_bytes + i * grp_frame_bytes];
        store_u32(std::ranges::copy(fields, record).out, file.size() | (wide ? wide_bit : 0));
        if (!run_length_coded) {
            append_bytes(file, indices.values());
        } else if (!append_rows(file, indices)) {
            return refusal(fmt::format("frame {} takes more than 64 KiB", i));
        }
    }
    return file;
}

} // namespace craterline
