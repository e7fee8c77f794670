#include "formats/tiled/layer_data.hpp"

#include <charconv>

#include <fmt/core.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/text.hpp"
#include "formats/byte_reader.hpp"
#include "formats/zlib_stream.hpp"

namespace craterline::tiled {
namespace {

Failure because(std::string cause) { return fail(error_in("", std::move(cause))); }

// Stops at `most` bytes.
Result<ByteBuffer> unpacked(ByteBuffer packed, std::string_view compression, std::size_t most) {
    if (compression.empty()) { return packed; }
    ByteBuffer bytes(most);
    if (compression == "zlib" || compression == "gzip") {
        CRL_TRY(const std::size_t size,
                compression == "zlib" ? unpack_zlib({"", packed}, 0, bytes) : unpack_gzip({"", packed}, 0, bytes));
        bytes.resize(size);
    } else if (compression == "zstd") {
        const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
        if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) { return bytes; }
        if (ZSTD_isError(size) != 0) {
            return because("the zstd stream is damaged: " + folded(ZSTD_getErrorName(size)));
        }
        bytes.resize(size);
    } else {
        return because(
            fmt::format("the compression \"{}\" is not supported; use zlib, gzip, zstd or none", excerpt(compression)));
    }
    return bytes;
}

Result<std::vector<Gid>> gids_in_base64(std::string_view text, std::string_view compression, std::size_t most) {
    std::optional<ByteBuffer> packed = from_base64(text);
    if (!packed) { return because("its data is not Base64"); }
    CRL_TRY(const ByteBuffer bytes, unpacked(std::move(*packed), compression, most * sizeof(Gid)));
    if (bytes.size() % sizeof(Gid) != 0) { return because("its data ends within a tile"); }
    std::vector<Gid> gids(bytes.size() / sizeof(Gid));
    for (std::size_t i = 0; i < gids.size(); ++i) { gids[i] = load_u32(&bytes[i * sizeof(Gid)]); }
    return gids;
}

Result<std::vector<Gid>> gids_in_csv(std::string_view text, std::size_t most) {
    std::vector<Gid> gids;
    for (std::string_view word; gids.size() < most && !(word = take_word(text, ", \t\r\n")).empty();) {
        const char* const end = word.data() + word.size();
        const std::from_chars_result read = std::from_chars(word.data(), end, gids.emplace_back());
        if (read.ec != std::errc() || read.ptr != end) {
            return because(fmt::format("\"{}\" is not the number of a tile", excerpt(word)));
        }
    }
    return gids;
}

// `format` has the attributes that say how `data` is written.
Result<std::vector<Gid>> gids_in(Document& document, Node format, Node data, std::size_t most) {
    const std::string_view encoding = text_of(format, "encoding");
    if (encoding == "base64") { return gids_in_base64(data.child_value(), text_of(format, "compression"), most); }
    if (encoding == "csv") { return gids_in_csv(data.child_value(), most); }
    if (!encoding.empty()) {
        return because(fmt::format("the encoding \"{}\" is not supported; use CSV or Base64", excerpt(encoding)));
    }
    std::vector<Gid> gids;
    for (const Node tile : data.children("tile")) { gids.push_back(document.integer(tile, "gid", 0, UINT32_MAX, 0)); }
    return gids;
}

} // namespace

std::vector<Gid> read_gids(Document& document, Node layer, Node data, std::size_t count) {
    // One more than fits, to tell a full layer from one that overflows.
    Result<std::vector<Gid>> gids = gids_in(document, layer.child("data"), data, count + 1);
    if (gids && gids->size() == count) { return std::move(*gids); }
    if (gids) {
        gids = because(gids->size() > count ? fmt::format("it has more than its {} tiles", count)
                                            : fmt::format("it has {} of its {} tiles", gids->size(), count));
    }
    document.refuse(layer, fmt::format("layer \"{}\": {}", excerpt(text_of(layer, "name")), gids.error().cause));
    return {};
}

} // namespace craterline::tiled
