#pragma once

#include "formats/text/toml_reader.hpp"
#include "tools/exchange/sheets/sprite_sheet.hpp"

namespace craterline::sheets {

struct Picked {
    std::vector<int> headings;                    // empty for art that does not turn
    std::vector<std::vector<std::size_t>> frames; // by direction, then step; all of one length
    const Run* run = nullptr;
};

// The runs whose names end in these words, or in them and a direction.
std::vector<const Run*> runs_named(const SpriteSheet& sheet, const std::string& words);

// A clip's frames, from those runs or else the whole sheet, by its `first` and `steps`. Faults are recorded in `clip`.
Picked pick_frames(const SpriteSheet& sheet, const std::vector<const Run*>& runs, const std::vector<int>& headings,
                   const TomlValue& clip, const TomlValue& order);

} // namespace craterline::sheets
