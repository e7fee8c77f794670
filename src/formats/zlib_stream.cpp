#include "formats/zlib_stream.hpp"

#include <fmt/core.h>
#include <zlib.h>

namespace craterline {
namespace {

Result<std::size_t> unpack(const File& stream, std::size_t origin, std::span<std::uint8_t> into, bool is_gzip) {
    z_stream state{};
    state.next_in = stream.bytes.data();
    state.avail_in = stream.bytes.size();
    state.next_out = into.data();
    state.avail_out = into.size();
    int status = inflateInit2(&state, is_gzip ? MAX_WBITS + 16 : MAX_WBITS);
    if (status == Z_OK) { status = inflate(&state, Z_FINISH); }
    const char* const reason = state.msg ? state.msg : zError(status); // static text, which outlives the state
    inflateEnd(&state);

    if (status == Z_STREAM_END || (status == Z_BUF_ERROR && state.avail_out == 0)) { return state.total_out; }
    const std::string fault = status == Z_BUF_ERROR ? "cut off" : fmt::format("damaged: {}", reason);
    return fail(error_at_byte(stream.name, origin + state.total_in,
                              fmt::format("the {} stream is {}", is_gzip ? "gzip" : "zlib", fault)));
}

} // namespace

Result<std::size_t> unpack_zlib(const File& stream, std::size_t origin, std::span<std::uint8_t> into) {
    return unpack(stream, origin, into, false);
}

Result<std::size_t> unpack_gzip(const File& stream, std::size_t origin, std::span<std::uint8_t> into) {
    return unpack(stream, origin, into, true);
}

ByteBuffer pack_gzip(Bytes plain) {
    z_stream state{};
    if (deflateInit2(&state, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + 16, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) !=
        Z_OK) {
        throw std::bad_alloc();
    }
    ByteBuffer packed(deflateBound(&state, plain.size()));
    state.next_in = plain.data();
    state.avail_in = plain.size();
    state.next_out = packed.data();
    state.avail_out = packed.size();
    deflate(&state, Z_FINISH);
    packed.resize(state.total_out);
    deflateEnd(&state);
    return packed;
}

} // namespace craterline
