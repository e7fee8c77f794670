#pragma once

#include "formats/generals/layout.hpp"

namespace craterline::generals {

bool is_field_name(std::string_view word);

// Reads one field's value, which starts on `line`, into the window. What is wrong with it goes to the layout.
void read_field(std::string_view name, std::string_view value, std::size_t line, WindowDefinition& window,
                Layout& layout);

// The parts whose draw data a type uses, besides its own.
std::span<const Part> parts_of(WindowType type);

} // namespace craterline::generals
