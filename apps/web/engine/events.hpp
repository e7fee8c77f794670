#pragma once

#include <nlohmann/json_fwd.hpp>

#include "base/input.hpp"

namespace craterline::web {

// From an `InputEvent` of page/protocol.ts, whose keys have the browser's names.
InputEvent event_from(const nlohmann::json& event);
// What a US keyboard has printed in that place.
std::string key_name(int place);

} // namespace craterline::web
