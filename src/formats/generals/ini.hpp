#pragma once

#include <map>
#include <optional>

#include "base/bytes.hpp"
#include "base/coordinates.hpp"
#include "base/error.hpp"

namespace craterline::generals {

struct FontChoice {
    std::string name;
    int points = 0;
    bool bold = false;
};

// A later block of the same name replaces only the fields that it has.
struct MappedImage {
    std::string name;
    std::optional<std::string> texture;
    std::optional<int> texture_width, texture_height;
    std::optional<TexelRect> coords;
    std::optional<bool> rotated;
    std::string file;
    std::size_t line = 0;

    void overwrite_with(const MappedImage& later);
    Size own_size() const;
};

struct HeaderTemplate {
    std::string name;
    FontChoice font;
};

struct Language {
    float font_adjustment = 0.7F;
    std::string unicode_font;
    bool hard_wrap = false;
    FontChoice window_font{"Times New Roman", 14};
    FontChoice tooltip_font{"Times New Roman", 12};
};

struct ControlBarScheme {
    struct Part {
        ScreenPoint position, size;
        std::string image;
        int layer = 0;
        std::size_t line = 0;
    };
    struct Word {
        std::string text;
        std::size_t line = 0;
    };
    std::string name;
    ScreenPoint resolution{800, 600};
    std::map<std::string, ScreenPoint> points; // such as MoneyUL
    std::map<std::string, Word> images;        // such as RightHUDImage
    std::vector<Part> parts;
};

// The blocks that the GUI uses. Any other is an error.
struct Ini {
    std::vector<MappedImage> images;
    std::vector<HeaderTemplate> templates;
    std::optional<Language> language;
    std::vector<ControlBarScheme> schemes;
    std::vector<Error> faults; // unknown fields: the game refuses them, and the rest can still be drawn
};

Result<Ini> parse_ini(const File& file);

} // namespace craterline::generals
