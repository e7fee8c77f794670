#pragma once

#include <string>

#include "relief.hpp"

namespace craterline::gui_art {

// One texture, and the mapped image of the same name.
struct Picture {
    std::string name;
    Size size; // in layout pixels; a panel's is that of its window in data/gui/Window
    std::function<void(Relief&)> build;
    bool is_strip = false; // maps NameLeft, NameRight, NameMiddle and NameSmall instead
};
using Pictures = std::vector<Picture>;

Pictures panels();
Pictures gadgets();
Pictures icons();
Pictures logo();

} // namespace craterline::gui_art
