#pragma once

#include <optional>
#include <vector>

#include "formats/text/toml_reader.hpp"

// A heading here counts 32nds of a turn, clockwise from north.
namespace craterline::sheets {

// `n`, `nne`, `northeast`, `up` and the like, as `words_of` gives them.
std::optional<int> heading_named(std::string_view words);

// The headings of a sheet's directions, in its order, from the keys of those names. Empty for art that does not turn.
std::vector<int> read_headings(const TomlValue& directions, const TomlValue& start, const TomlValue& clockwise,
                               const TomlValue& mirror);

struct Facing {
    std::size_t drawn = 0; // which of the sheet's directions
    bool mirrored = false;
};

// All the way round from north: for each direction, the nearest of those drawn and their mirror images.
std::vector<Facing> facings_from(const std::vector<int>& headings);

} // namespace craterline::sheets
