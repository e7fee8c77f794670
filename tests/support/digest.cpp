#include "support/digest.hpp"

#include <array>

#include <fmt/format.h>
#include <openssl/sha.h>

#include "base/text.hpp"

namespace craterline::test {

std::string hex(Bytes bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

std::string sha256(Bytes bytes) {
    std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
    SHA256(bytes.data(), bytes.size(), digest.data());
    return hex(digest);
}

} // namespace craterline::test
