#pragma once

#include <algorithm>
#include <array>
#include <type_traits>

#include "base/bytes.hpp"

namespace craterline {

// Names something by what it is made from. It tells apart honest inputs, and is no defence against forged ones.
struct Digest {
    std::uint64_t low = 0, high = 0;

    Digest with(Bytes bytes) const;
    Digest with(std::string_view text) const { return with(bytes_of(text)); }
    // Numbers and other digests.
    template <class... Values>
    Digest with_values(const Values&... values) const {
        static_assert(((std::is_scalar_v<Values> || std::has_unique_object_representations_v<Values>) && ...));
        std::array<std::uint8_t, (sizeof(Values) + ...)> bytes{};
        std::uint8_t* next = bytes.data();
        ((next = std::copy_n(reinterpret_cast<const std::uint8_t*>(&values), sizeof(Values), next)), ...);
        return with(bytes);
    }

    friend auto operator<=>(const Digest&, const Digest&) = default;
};

} // namespace craterline
