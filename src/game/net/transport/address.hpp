#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace craterline::net {

struct Address {
    std::string host; // a name or an IPv4 number
    std::uint16_t port = 0;
    std::string join_code = {};

    // Without the code, so that no message gives it away.
    std::string text() const { return host + ":" + std::to_string(port); }
    friend bool operator==(const Address&, const Address&) = default;
};

// HOST:PORT. Either may be followed by /CODE.
std::optional<Address> address_to_join(std::string_view text);
// ADDRESS:PORT, or PORT for all of this machine's addresses. Port 0 stands for any that is free.
std::optional<Address> address_to_host(std::string_view text);

} // namespace craterline::net
