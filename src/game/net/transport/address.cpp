#include "game/net/transport/address.hpp"

#include <charconv>

#include "base/text.hpp"
#include "game/net/transport/join_code.hpp"

namespace craterline::net {

std::optional<Address> address_to_host(std::string_view text) {
    const std::size_t slash = text.find('/');
    const std::optional<std::string> code =
        slash == std::string_view::npos ? "" : join_code_in(trimmed(text.substr(slash + 1)));
    if (!code) { return std::nullopt; }
    text = trimmed(text.substr(0, slash));
    const std::size_t colon = text.find(':');
    const bool has_host = colon != std::string_view::npos;
    Address address{has_host ? std::string(text.substr(0, colon)) : "0.0.0.0", 0, *code};
    const std::string_view port = text.substr(has_host ? colon + 1 : 0);
    const auto [end, fault] = std::from_chars(port.data(), port.data() + port.size(), address.port);
    if (fault != std::errc() || end != port.data() + port.size() || address.host.empty()) { return std::nullopt; }
    return address;
}

std::optional<Address> address_to_join(std::string_view text) {
    const std::optional<Address> address = address_to_host(text);
    return address && address->port != 0 && text.find(':') != std::string_view::npos ? address : std::nullopt;
}

} // namespace craterline::net
