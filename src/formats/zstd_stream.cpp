#include "formats/zstd_stream.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include "base/limits.hpp"

namespace craterline {
namespace {

constexpr int window_bits = 21; // bounds the memory of both sides

} // namespace

ByteBuffer pack_zstd(Bytes bytes, ZstdEffort effort) {
    constexpr int thorough_level = 16; // higher ones take three times as long, for 2%
    constexpr int quickest_level = -1; // with no entropy coding, which halves the time to unpack
    ByteBuffer packed(ZSTD_compressBound(bytes.size()));
    const std::size_t size = ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(),
                                           effort == ZstdEffort::smallest ? thorough_level : quickest_level);
    if (ZSTD_isError(size) != 0) { throw std::bad_alloc(); }
    packed.resize(size);
    return packed;
}

Result<ByteBuffer> unpack_zstd(const File& file) {
    constexpr std::size_t most_mebibytes = 256;
    const unsigned long long size = ZSTD_getFrameContentSize(file.bytes.data(), file.bytes.size());
    if (size > most_mebibytes * limits::mebibyte) {
        return fail(error_in(file.name, fmt::format("not zstd with a stated size of at most {} MiB", most_mebibytes)));
    }
    ByteBuffer bytes(size);
    // Making one takes as long as unpacking a sprite.
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    const std::size_t got =
        ZSTD_decompressDCtx(context.get(), bytes.data(), bytes.size(), file.bytes.data(), file.bytes.size());
    if (got != size) { return fail(error_in(file.name, fmt::format("cannot unpack: {}", ZSTD_getErrorName(got)))); }
    return bytes;
}

ZstdPacker::ZstdPacker(int level) : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
    if (!context_) { throw std::bad_alloc(); }
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_windowLog, window_bits);
}

void ZstdPacker::restart() { ZSTD_CCtx_reset(context_.get(), ZSTD_reset_session_only); }

ByteBuffer ZstdPacker::pack(Bytes piece) {
    ByteBuffer packed(ZSTD_compressBound(piece.size()));
    ZSTD_inBuffer in{piece.data(), piece.size(), 0};
    ZSTD_outBuffer out{packed.data(), packed.size(), 0};
    // With room for the worst case, only memory can run out.
    if (ZSTD_compressStream2(context_.get(), &out, &in, ZSTD_e_flush) != 0) { throw std::bad_alloc(); }
    packed.resize(out.pos);
    return packed;
}

ZstdUnpacker::ZstdUnpacker() : context_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
    if (!context_) { throw std::bad_alloc(); }
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax, window_bits);
}

void ZstdUnpacker::restart() { ZSTD_DCtx_reset(context_.get(), ZSTD_reset_session_only); }

bool ZstdUnpacker::unpack(Bytes piece, std::span<std::uint8_t> into) {
    ZSTD_inBuffer in{piece.data(), piece.size(), 0};
    ZSTD_outBuffer out{into.data(), into.size(), 0};
    const bool sound = ZSTD_isError(ZSTD_decompressStream(context_.get(), &out, &in)) == 0;
    return sound && in.pos == in.size && out.pos == out.size;
}

} // namespace craterline
