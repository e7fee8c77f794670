#include "base/digest.hpp"

#include <xxhash.h>

namespace craterline {

Digest Digest::with(Bytes bytes) const {
    const XXH128_hash_t own = XXH3_128bits(bytes.data(), bytes.size());
    const std::array<std::uint64_t, 4> both{low, high, own.low64, own.high64};
    const XXH128_hash_t joined = XXH3_128bits(both.data(), sizeof(both));
    return {joined.low64, joined.high64};
}

} // namespace craterline
