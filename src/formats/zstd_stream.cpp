#include "formats/zstd_stream.hpp"

#include <zstd.h>

namespace craterline {
namespace {

constexpr int window_bits = 21; // bounds the memory of both sides

} // namespace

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
