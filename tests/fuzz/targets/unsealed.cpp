#include "fuzz/targets/unsealed.hpp"

#include "formats/byte_reader.hpp"
#include "formats/byte_writer.hpp"
#include "formats/zstd_stream.hpp"
#include "game/save/save_file.hpp"
#include "io/recording/blocks.hpp"

namespace craterline::fuzz {
namespace {

using namespace recording;

// Each piece ends with this, so that a mutation may change its length.
constexpr std::string_view divider = "<END>";
constexpr std::size_t head_bytes = 12; // of a block: its kind, its fighting and its ticks

Bytes take_piece(Bytes& from) {
    const Bytes piece = from.first(std::min(as_text(from).find(divider), from.size()));
    from = from.subspan(std::min(piece.size() + divider.size(), from.size()));
    return piece;
}

void append_piece(ByteBuffer& to, Bytes piece) {
    append_bytes(to, piece);
    append_bytes(to, bytes_of(divider));
}

} // namespace

ByteBuffer unsealed_recording(Bytes recording) {
    ByteBuffer unsealed;
    ZstdUnpacker unpacker;
    for (Bytes left = recording.subspan(preamble_bytes); !left.empty();) {
        const BlockHead head = BlockHead::parse(left.first<BlockHead::bytes>()).value();
        ByteBuffer content(head.unpacked_bytes);
        if (head.kind != BlockKind::changes) { unpacker.restart(); }
        if (!content.empty()) { unpacker.unpack(left.subspan(BlockHead::bytes, head.packed_bytes), content); }
        append_bytes(unsealed, left.first(head_bytes));
        append_piece(unsealed, content);
        left = left.subspan(BlockHead::bytes + head.packed_bytes);
    }
    return unsealed;
}

ByteBuffer sealed_recording(Bytes unsealed) {
    ByteBuffer sealed(signature.begin(), signature.end());
    append_u32(sealed, version);
    static ZstdPacker packer(1);
    packer.restart();
    for (Bytes piece; (piece = take_piece(unsealed)).size() >= head_bytes;) {
        const auto kind = static_cast<BlockKind>(load_u16(piece.data()));
        if (kind != BlockKind::changes) { packer.restart(); }
        const ByteBuffer packed = packer.pack(piece.subspan(head_bytes));
        BlockHead{kind,
                  load_u16(&piece[2]),
                  static_cast<Tick>(load_u32(&piece[4])),
                  static_cast<Tick>(load_u32(&piece[8])),
                  static_cast<std::uint32_t>(packed.size()),
                  static_cast<std::uint32_t>(piece.size() - head_bytes),
                  checksum_of(packed)}
            .append_to(sealed);
        append_bytes(sealed, packed);
    }
    return sealed;
}

ByteBuffer unsealed_save(Bytes save) {
    ByteBuffer unsealed;
    Bytes left = save.subspan(preamble_bytes);
    for (int part = 0; part < 2; ++part) {
        append_piece(unsealed, left.subspan(8, load_u32(left.data())));
        left = left.subspan(8 + load_u32(left.data()));
    }
    const Bytes map = left.subspan(8, load_u32(left.data()));
    left = left.subspan(8 + map.size());
    append_piece(unsealed, left.empty() ? left : left.subspan(8)); // the view, which version 1 lacks
    append_bytes(unsealed, unsealed_recording(map));
    return unsealed;
}

ByteBuffer sealed_save(Bytes unsealed) {
    ByteBuffer sealed{0x89, 'C', 'S', 'A', 'V', '\r', '\n', 0x1A};
    append_u32(sealed, save_version);
    const auto append_part = [&](Bytes part) {
        append_u32(sealed, part.size());
        append_u32(sealed, checksum_of(part));
        append_bytes(sealed, part);
    };
    append_part(take_piece(unsealed));
    append_part(take_piece(unsealed));
    const Bytes view = take_piece(unsealed);
    append_part(sealed_recording(unsealed));
    append_part(view);
    return sealed;
}

} // namespace craterline::fuzz
