#include "game/net/transport/connection.hpp"

namespace craterline::net {

Result<std::unique_ptr<Connection>> Connection::host(const Address& address) {
    return fail(error_in(address.host, "a web page cannot use UDP, so two players need the native game"));
}

Result<std::unique_ptr<Connection>> Connection::join(const Address& address) { return host(address); }

} // namespace craterline::net
