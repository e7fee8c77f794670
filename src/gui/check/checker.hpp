#pragma once

#include "gui/typesetting.hpp"

namespace craterline::gui {

struct Fault {
    Error what;
    bool is_error = false; // and not a warning
};

// Finds what is wrong with layouts, and with what they refer to, in every language.
class Checker {
public:
    // With no languages, all that the files have. With no sizes, the usual screens.
    Checker(const FileTree& files, std::vector<std::string> languages, std::vector<Size> sizes,
            std::vector<Fault>& faults);

    // In place of each language's own.
    void set_font_factor(float factor);
    // Empties the faults, but for those of the game's own files and fonts, so that a layout can be checked again.
    void start_over();

    void check_layout(const generals::Layout& layout);
    // The images that `is_wanted` picks by their INI's name: their fields, textures and rectangles.
    void check_images(const std::function<bool(const std::string& file)>& is_wanted);

private:
    // The first line of each name that is not defined, and the languages that lack it.
    struct Missing {
        std::size_t line = 0;
        std::vector<std::string> languages;
    };
    using MissingNames = std::map<std::string, Missing>;

    void report(Error what, bool is_error = false);
    void report_missing(const std::string& file, std::string_view kind, const MissingNames& names);
    void check_image(const generals::MappedImage& image);
    void report_missing_textures();
    void check_names(const generals::Layout& layout);
    void check_pieces(const std::string& file, const generals::WindowDefinition& window);
    void check_reach(const generals::Layout& layout, const generals::WindowDefinition& window,
                     std::vector<const generals::WindowDefinition*>& around);
    void check_fit(const std::string& file, const generals::WindowDefinition& window);
    std::optional<std::string> misfit(const generals::WindowDefinition& window, const std::string& text,
                                      const Assets& assets, Size screen);

    std::vector<Fault>& faults_;
    std::vector<Fault> lasting_; // which are found only once
    std::set<std::string> reported_;
    std::vector<std::unique_ptr<Assets>> languages_;
    std::map<std::string, MissingNames> missing_textures_; // by INI, until they are reported
    std::vector<Size> sizes_;
    Fonts fonts_;
};

// Calls `visit` for each image that a window names itself, and does not merely inherit.
void for_each_image_in(const generals::WindowDefinition& window,
                       const std::function<void(const generals::DrawSlot&)>& visit);

} // namespace craterline::gui
