#pragma once

#include <array>
#include <optional>

#include "base/bytes.hpp"

namespace craterline::net {

// One side's keys for one call. Each side sends a fresh X25519 key, and the keys for the two directions are hashed from
// their shared secret and the join code. So only one who has the code can make a packet that opens, and a code that
// leaks later does not open what was overheard.
class Cipher {
public:
    static constexpr std::size_t channels = 2;

    Cipher(bool hosts, std::string_view join_code);

    Bytes greeting() const { return public_key_; }
    // False unless it is the other side's greeting.
    bool agree(Bytes greeting);
    bool has_agreed() const { return has_agreed_; }

    // XChaCha20-Poly1305, with a count in front.
    ByteBuffer seal(Bytes plain, std::uint8_t channel);
    // None for what is forged or changed, and for what is no newer than the last on its channel.
    std::optional<ByteBuffer> open(Bytes sealed, std::uint8_t channel);

private:
    using Key = std::array<std::uint8_t, 32>;

    bool hosts_;
    bool has_agreed_ = false;
    Key code_key_{}, public_key_{}, secret_key_{}, sending_key_{}, receiving_key_{};
    std::array<std::uint64_t, channels> sent_{}, received_{};
};

} // namespace craterline::net
