#pragma once

#include <memory>

#include "base/bytes.hpp"
#include "base/error.hpp"

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace craterline {

enum class ZstdEffort : std::uint8_t { quickest, smallest };

// One whole frame.
ByteBuffer pack_zstd(Bytes bytes, ZstdEffort effort);
Result<ByteBuffer> unpack_zstd(const File& file);

// A stream in pieces. Each can be unpacked as soon as it is there, and draws on those before it.
class ZstdPacker {
public:
    explicit ZstdPacker(int level);

    void restart();
    ByteBuffer pack(Bytes piece);

private:
    std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
};

class ZstdUnpacker {
public:
    ZstdUnpacker();

    void restart();
    // False unless the piece is sound and fills `into` exactly.
    bool unpack(Bytes piece, std::span<std::uint8_t> into);

private:
    std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> context_;
};

} // namespace craterline
