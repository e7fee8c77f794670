#pragma once

#include <filesystem>

#include <wx/colour.h>
#include <wx/event.h>

#include "base/input.hpp"
#include "base/pixel.hpp"

// From the engine's types to the toolkit's, and back.
namespace craterline::browse {

// Text that is not UTF-8, as an old archive's names may be, is taken as Latin-1.
inline wxString to_wx(std::string_view text) {
    const wxString converted = wxString::FromUTF8(text.data(), text.size());
    return converted.empty() ? wxString::From8BitData(text.data(), text.size()) : converted;
}

// For one line of a list or a label.
inline wxString on_one_line(std::string_view text) {
    wxString line = to_wx(text);
    line.Replace("\r", "");
    line.Replace("\n", to_wx("↵"));
    for (auto character : line) {
        if (character.GetValue() < ' ') { character = ' '; }
    }
    return line;
}

inline wxColour colour_of(Pixel pixel) {
    return {static_cast<unsigned char>(red_of(pixel)), static_cast<unsigned char>(green_of(pixel)),
            static_cast<unsigned char>(blue_of(pixel))};
}

inline std::filesystem::path path_of(const wxString& name) {
    const std::string utf8 = name.utf8_string();
    return std::u8string(utf8.begin(), utf8.end());
}

InputEvent input_from(const wxKeyEvent& event);

} // namespace craterline::browse
