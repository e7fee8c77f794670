#pragma once

#include <charconv>
#include <optional>

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace craterline {

// UTF-8 if it was UTF-16, and without a byte order mark. Refuses what is too long, or not text at all.
Result<File> plain_text_of(const File& file);

// Takes the next line off `text`, whichever way it ends.
std::string_view take_line(std::string_view& text);
std::size_t line_ends_in(std::string_view text);

// As C's %d: digits after an optional sign, and anything after them ignored. Saturates.
std::optional<int> leading_integer(std::string_view word);

// As std::from_chars, which not every library has for these.
std::from_chars_result read_decimal(std::string_view text, double& value);

} // namespace craterline
