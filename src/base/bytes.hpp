#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace craterline {

using Bytes = std::span<const std::uint8_t>;
using ByteBuffer = std::vector<std::uint8_t>;

inline std::string_view as_text(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }
inline Bytes bytes_of(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

// What a parser reads: a file's bytes and the name its errors should give. Copies share the bytes.
struct File {
    std::string name;
    Bytes bytes;
    std::shared_ptr<const void> owner{}; // keeps `bytes` alive; empty when the caller does

    static File holding(std::string name, ByteBuffer buffer) {
        const auto owned = std::make_shared<const ByteBuffer>(std::move(buffer));
        return {std::move(name), *owned, owned};
    }
};

} // namespace craterline
