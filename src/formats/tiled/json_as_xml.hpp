#pragma once

#include <optional>
#include <string>

#include <pugixml.hpp>

namespace craterline::tiled {

// The attribute that tells where in the JSON an element starts. No XML can have it.
constexpr const char* json_offset = "@";

struct JsonFault {
    std::size_t offset = 0;
    std::string cause;
};

// Builds the elements that Tiled would have saved as XML, so that one reader serves both formats.
std::optional<JsonFault> json_as_xml(std::string_view json, pugi::xml_document& xml);

} // namespace craterline::tiled
