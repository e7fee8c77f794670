#include "game/net/transport/cipher.hpp"

#include <algorithm>
#include <stdexcept>

#include <sodium.h>

#include "game/net/transport/join_code.hpp"

namespace craterline::net {
namespace {

constexpr std::size_t count_bytes = 8, tag_bytes = crypto_aead_xchacha20poly1305_ietf_ABYTES;

auto nonce_of(Bytes count, std::uint8_t channel) {
    std::array<std::uint8_t, crypto_aead_xchacha20poly1305_ietf_NPUBBYTES> nonce{};
    std::ranges::copy(count.first(count_bytes), nonce.begin());
    nonce[count_bytes] = channel;
    return nonce;
}

} // namespace

Cipher::Cipher(bool hosts, std::string_view join_code) : hosts_(hosts) {
    static_assert(sizeof(Key) == crypto_kx_PUBLICKEYBYTES);
    static_assert(sizeof(Key) == crypto_kx_SESSIONKEYBYTES);
    if (sodium_init() < 0) { throw std::runtime_error("libsodium does not start"); }
    const std::string secret = "Craterline join code 1 " + std::string(join_code);
    crypto_generichash(code_key_.data(), code_key_.size(), bytes_of(secret).data(), secret.size(), nullptr, 0);
    crypto_kx_keypair(public_key_.data(), secret_key_.data());
}

bool Cipher::agree(Bytes greeting) {
    Key receiving{};
    Key sending{};
    const auto session_keys = hosts_ ? crypto_kx_server_session_keys : crypto_kx_client_session_keys;
    if (greeting.size() != sizeof(Key) ||
        session_keys(receiving.data(), sending.data(), public_key_.data(), secret_key_.data(), greeting.data()) != 0) {
        return false;
    }
    sodium_memzero(secret_key_.data(), secret_key_.size());
    const auto mix_in_code = [&](const Key& shared, Key& into) {
        crypto_generichash(into.data(), into.size(), shared.data(), shared.size(), code_key_.data(), code_key_.size());
    };
    mix_in_code(receiving, receiving_key_);
    mix_in_code(sending, sending_key_);
    return has_agreed_ = true;
}

ByteBuffer Cipher::seal(Bytes plain, std::uint8_t channel) {
    ByteBuffer sealed(count_bytes + plain.size() + tag_bytes);
    const std::uint64_t count = ++sent_[channel];
    for (std::size_t i = 0; i < count_bytes; ++i) { sealed[i] = static_cast<std::uint8_t>(count >> (8 * i)); }
    crypto_aead_xchacha20poly1305_ietf_encrypt(&sealed[count_bytes], nullptr, plain.data(), plain.size(), nullptr, 0,
                                               nullptr, nonce_of(sealed, channel).data(), sending_key_.data());
    return sealed;
}

std::optional<ByteBuffer> Cipher::open(Bytes sealed, std::uint8_t channel) {
    if (!has_agreed_ || channel >= channels || sealed.size() < count_bytes + tag_bytes) { return std::nullopt; }
    std::uint64_t count = 0;
    for (std::size_t i = 0; i < count_bytes; ++i) { count |= std::uint64_t{sealed[i]} << (8 * i); }
    ByteBuffer plain(sealed.size() - count_bytes - tag_bytes);
    if (count <= received_[channel] ||
        crypto_aead_xchacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, &sealed[count_bytes],
                                                   sealed.size() - count_bytes, nullptr, 0,
                                                   nonce_of(sealed, channel).data(), receiving_key_.data()) != 0) {
        return std::nullopt;
    }
    received_[channel] = count;
    return plain;
}

std::string new_join_code() { return join_code_by(randombytes_uniform); }

} // namespace craterline::net
