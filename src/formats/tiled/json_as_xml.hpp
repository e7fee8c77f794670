#pragma once

#include <optional>
#include <string>

#include <pugixml.hpp>

#include "base/error.hpp"

namespace craterline::tiled {

// The attribute that tells where in the JSON an element starts. No XML can have it.
constexpr const char* json_offset = "@";

// Builds the elements that Tiled would have saved as XML, so that one reader serves both formats.
Result<void> json_as_xml(const std::string& file, std::string_view text, pugi::xml_document& xml);

} // namespace craterline::tiled
