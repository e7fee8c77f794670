#include "gui/check/checker.hpp"

#include <ranges>

#include <fmt/core.h>

#include "base/text.hpp"
#include "gui/scheme.hpp"

namespace craterline::gui {
namespace {

using generals::Status;
using generals::WindowDefinition;
using generals::WindowType;

constexpr std::array usual_screens{Size{1280, 720}, Size{1920, 1080}};

std::string name_of(const WindowDefinition& window) {
    const std::string name = window.name.substr(window.name.find(':') + 1);
    return name.empty() ? fmt::format("this {}", generals::type_names[static_cast<std::size_t>(window.type)]) : name;
}

// Game code fills in the text of a placeholder, and of printf's codes.
bool is_label(const std::string& text) {
    return text.find(':') != std::string::npos && text.find(' ') == std::string::npos && !text.ends_with(':');
}

// Real layouts hide the gadgets that they have no use for, and park them anywhere.
bool takes_clicks(const WindowDefinition& window) {
    constexpr std::array passive{WindowType::user, WindowType::static_text, WindowType::progress_bar,
                                 WindowType::tab_pane};
    return std::ranges::count(passive, window.type) == 0 && !window.status.has(Status::no_input) &&
           !window.status.has(Status::hidden);
}

std::string unreachable(const WindowDefinition& window, const WindowDefinition& outer, bool is_parent, bool is_whole) {
    const bool has_name = !outer.name.empty() && !outer.name.ends_with(':');
    return fmt::format("{} lies {}outside its {} {}, so {} takes no clicks", name_of(window), is_whole ? "" : "mostly ",
                       is_parent ? "parent" : "ancestor",
                       has_name ? name_of(outer) : fmt::format("on line {}", outer.line),
                       is_whole ? "it" : "that part");
}

} // namespace

void for_each_image_in(const WindowDefinition& window, const std::function<void(const generals::DrawSlot&)>& visit) {
    for (const auto& states : window.draw_data) {
        for (const auto& data : states) {
            for (const generals::DrawSlot& slot :
                 data ? std::span<const generals::DrawSlot>(*data) : std::span<const generals::DrawSlot>()) {
                if (!slot.image.empty() && slot.line >= window.line) { visit(slot); }
            }
        }
    }
}

Checker::Checker(const FileTree& files, std::vector<std::string> languages, std::vector<Size> sizes,
                 std::vector<Fault>& faults)
    : faults_(faults), sizes_(std::move(sizes)), fonts_([this](Error missing) {
          missing.cause += "; where it is used, text is measured only roughly";
          lasting_.push_back({missing});
          report(std::move(missing));
      }) {
    if (languages.empty()) { languages = languages_in(files); }
    if (languages.empty()) { languages.emplace_back(); }
    for (const std::string& language : languages) {
        const Assets& assets = *languages_.emplace_back(std::make_unique<Assets>(files, language));
        for (const Error& error : assets.errors()) { lasting_.push_back({error, true}); }
        for (const Error& fault : assets.faults()) { lasting_.push_back({fault, true}); }
    }
    for (const Fault& fault : lasting_) { report(fault.what, fault.is_error); }
}

void Checker::set_font_factor(float factor) {
    for (const auto& assets : languages_) { assets->set_font_factor(factor); }
}

void Checker::start_over() {
    faults_.clear();
    reported_.clear();
    for (const Fault& fault : lasting_) { report(fault.what, fault.is_error); }
}

void Checker::report(Error what, bool is_error) {
    if (reported_.insert(what.message()).second) { faults_.push_back({std::move(what), is_error}); }
}

// A few are mistakes, and each gets a line. Many mean that some of the game's files are not here, and share one.
void Checker::report_missing(const std::string& file, std::string_view kind, const MissingNames& names) {
    constexpr std::size_t most_lines = 3;
    std::multimap<std::size_t, std::string> by_line;
    for (const auto& [name, missing] : names) {
        const bool in_some = !missing.languages.empty() && missing.languages.size() < languages_.size();
        by_line.emplace(missing.line,
                        fmt::format("\"{}\"{}", excerpt(name),
                                    in_some ? fmt::format(" in {}", join_text(missing.languages, ", ")) : ""));
    }
    std::string all;
    for (const auto& [line, name] : by_line) {
        if (names.size() <= most_lines) { report(error_at_line(file, line, fmt::format("missing {} {}", kind, name))); }
        all += fmt::format("{}{} (line {})", all.empty() ? "" : ", ", name, line);
    }
    if (names.size() > most_lines) {
        report(error_at_line(file, by_line.begin()->first, fmt::format("{} missing {}s: {}", names.size(), kind, all)));
    }
}

void Checker::check_image(const generals::MappedImage& image) {
    const auto complain = [&](std::string_view cause, bool is_error) {
        report(error_at_line(image.file, image.line, fmt::format("image \"{}\" {}", excerpt(image.name), cause)),
               is_error);
    };
    if (!image.texture || !image.coords || image.texture_width.value_or(0) < 1 ||
        image.texture_height.value_or(0) < 1) {
        return complain("needs a Texture, a TextureWidth, a TextureHeight and Coords", true);
    }
    const TexelRect coords = *image.coords;
    if (coords.empty() || coords.clipped(TexelRect::of({*image.texture_width, *image.texture_height})) != coords) {
        complain(fmt::format("has Coords {},{} to {},{}, which {} its texture of {}x{}", coords.left, coords.top,
                             coords.right, coords.bottom, coords.empty() ? "enclose nothing of" : "lie outside",
                             *image.texture_width, *image.texture_height),
                 false);
    }
    for (const auto& assets : languages_) {
        const Result<Texture>& texture = assets->texture(*image.texture);
        if (texture) { continue; }
        if (texture.error().place != Error::Place::none) { return report(texture.error(), true); }
        // Once for each texture, at the first image that needs it.
        if (reported_.insert("texture " + folded(*image.texture)).second) {
            missing_textures_[image.file][*image.texture] = {image.line};
        }
    }
}

void Checker::report_missing_textures() {
    for (const auto& [file, names] : std::exchange(missing_textures_, {})) { report_missing(file, "texture", names); }
}

void Checker::check_images(const std::function<bool(const std::string&)>& is_wanted) {
    const Assets& assets = *languages_.front();
    std::map<std::pair<std::string, std::size_t>, const generals::MappedImage*> in_order;
    for (const auto& [key, image] : assets.images()) {
        if (is_wanted(image.file)) { in_order[{image.file, image.line}] = &image; }
    }
    for (const auto& [place, image] : in_order) { check_image(*image); }
    report_missing_textures();
    if (!is_wanted(assets.schemes_file())) { return; }
    MissingNames missing;
    const auto look_for = [&](const std::string& name, std::size_t line) {
        if (!name.empty() && !assets.image(name)) { missing.try_emplace(name, Missing{line}); }
    };
    for (const generals::ControlBarScheme& scheme : assets.schemes()) {
        for (const auto& [field, image] : scheme.images) { look_for(image.text, image.line); }
        for (const generals::ControlBarScheme::Part& part : scheme.parts) { look_for(part.image, part.line); }
    }
    report_missing(assets.schemes_file(), "image", missing);
}

void Checker::check_names(const generals::Layout& layout) {
    MissingNames images;
    MissingNames labels;
    MissingNames templates;
    std::set<const generals::MappedImage*> checked;
    const auto look_for = [&](MissingNames& names, const std::string& name, std::size_t line, auto find) {
        Missing missing{line};
        for (const auto& assets : languages_) {
            if (std::invoke(find, *assets, name) == nullptr) { missing.languages.push_back(assets->language_name()); }
        }
        if (!missing.languages.empty()) { names.try_emplace(name, std::move(missing)); }
    };
    layout.for_each_window([&](const WindowDefinition& window, int /*depth*/) {
        for_each_image_in(window, [&](const generals::DrawSlot& slot) {
            const generals::MappedImage* image = languages_.front()->image(slot.image);
            if (!image) { images.try_emplace(slot.image, Missing{slot.line}); }
            if (image != nullptr && checked.insert(image).second) { check_image(*image); }
        });
        if (is_label(window.text) && window.type != WindowType::entry_field) {
            look_for(labels, window.text, window.line_of("TEXT"), &Assets::label);
        }
        if (is_label(window.tooltip_text)) {
            look_for(labels, window.tooltip_text, window.line_of("TOOLTIPTEXT"), &Assets::label);
        }
        if (!window.header_template.empty() && folded(window.header_template) != "[none]") {
            look_for(templates, window.header_template, window.line_of("HEADERTEMPLATE"), &Assets::header_template);
        }
    });
    report_missing_textures();
    report_missing(layout.file, "image", images);
    report_missing(layout.file, "label", labels);
    report_missing(layout.file, "header template", templates);
}

// Only slots that name nothing count. An image that is named but missing has been reported, and may be in the full
// game.
void Checker::check_pieces(const std::string& file, const WindowDefinition& window) {
    const auto& data = window.draw_data[generals::own_part][generals::enabled_state];
    const auto lacks = [&](std::initializer_list<int> slots) {
        return std::ranges::any_of(slots, [&](int slot) { return !data || (*data)[slot].image.empty(); });
    };
    const bool draws_itself = !window.status.has(Status::see_through) && !window.draw_callback.starts_with("W3D");
    if (!window.status.has(Status::image) || !draws_itself) { return; }
    const std::size_t line = window.line_of("ENABLEDDRAWDATA");
    if (window.type == WindowType::entry_field && lacks({0, 1, 2, 3})) {
        report(error_at_line(
                   file, line,
                   name_of(window) + " has IMAGE but lacks one of its first four images, which crashes the game"),
               !window.status.has(Status::hidden));
    }
    if ((window.type == WindowType::push_button && !lacks({5}) && lacks({0, 6})) ||
        (window.type == WindowType::radio_button && lacks({0, 1, 2}))) {
        report(error_at_line(
            file, line,
            name_of(window) + " lacks one of its three pieces, so the game draws nothing, not even its text"));
    }
}

// The game looks for a click's window from the root down, so each window around a gadget must hold the point too.
void Checker::check_reach(const generals::Layout& layout, const WindowDefinition& window,
                          std::vector<const WindowDefinition*>& around) {
    const auto area_of = [&](const WindowDefinition& other) {
        return Placement{ScreenRect::of(window.resolution)}.place(other.rect, other.resolution);
    };
    const ScreenRect own = area_of(window);
    ScreenRect left = own;
    const WindowDefinition* cutter = nullptr;
    for (const WindowDefinition* outer : std::views::reverse(around)) {
        // A tab control puts its panes where it wants them.
        if (outer->type == WindowType::tab_pane || !takes_clicks(window) || left.empty()) { break; }
        if (const ScreenRect cut = left.clipped(area_of(*outer)); cut != left) {
            left = cut;
            cutter = outer;
        }
    }
    // Real layouts overhang by a few pixels, which nobody notices.
    const bool is_cut = cutter != nullptr && (left.empty() || 2 * left.size().area() < own.size().area());
    if (is_cut && !is_placed_by_scheme(layout, window)) {
        report(error_at_line(layout.file, window.line_of("SCREENRECT"),
                             unreachable(window, *cutter, cutter == around.back(), left.empty())));
    }
    around.push_back(&window);
    for (const WindowDefinition& child : window.children) { check_reach(layout, child, around); }
    around.pop_back();
}

std::optional<std::string> Checker::misfit(const WindowDefinition& window, const std::string& text,
                                           const Assets& assets, Size screen) {
    if (text.empty()) { return std::nullopt; }
    const Placement placement{ScreenRect::of(screen)};
    const Size room = placement.place(window.rect, window.resolution).size();
    const FontStyle font = font_of(window, assets, placement);
    if (!fonts_.covers(font, text)) {
        report(
            error_in(assets.language_name(),
                     "no installed font has all of this language's characters, so some of its text is not measured"));
        return std::nullopt;
    }
    const TextBlock block = set_text(fonts_, font, text, wrapping_in(window, room.width, assets, placement));
    const bool starts_inside = window.type == WindowType::static_text && window.centred == false;
    const int width = room.width - (starts_inside ? 7 : 0) - (window.type == WindowType::check_box ? room.height : 0);
    const int widest = std::ranges::max(block.lines, {}, &TextBlock::Line::width).width;
    if (widest > width) { return fmt::format("{} pixels too wide", widest - width); }
    // A line's box is taller than its letters.
    const int tall = block.size.height - block.line_height / 3;
    if (tall <= room.height) { return std::nullopt; }
    return block.lines.size() == 1
               ? fmt::format("{} pixels too tall", tall - room.height)
               : fmt::format("{} lines, {} pixels too tall", block.lines.size(), tall - room.height);
}

void Checker::check_fit(const std::string& file, const WindowDefinition& window) {
    constexpr std::array with_text{WindowType::push_button, WindowType::radio_button, WindowType::check_box,
                                   WindowType::static_text};
    if (std::ranges::count(with_text, window.type) == 0 || window.rect.empty() ||
        window.status.has(Status::see_through) || window.draw_callback == "W3DNoDraw") {
        return;
    }
    std::vector<Size> sizes = sizes_;
    if (sizes.empty()) {
        sizes.assign(usual_screens.begin(), usual_screens.end());
        if (std::ranges::count(sizes, window.resolution) == 0) { sizes.insert(sizes.begin(), window.resolution); }
    }
    std::vector<std::string> misfits;
    for (const auto& assets : languages_) {
        const std::string* text = assets->label(window.text);
        std::vector<std::string> screens;
        for (const Size size : text != nullptr && !text->empty() ? sizes : std::vector<Size>()) {
            if (const auto how = misfit(window, *text, *assets, size)) {
                screens.push_back(fmt::format("{}x{} ({})", size.width, size.height, *how));
            }
        }
        if (!screens.empty()) {
            misfits.push_back(
                fmt::format("{} \"{}\" at {}", assets->language_name(), excerpt(*text), join_text(screens, ", ")));
        }
    }
    if (misfits.empty()) { return; }
    report(
        error_at_line(file, window.line_of("TEXT"),
                      fmt::format("{} does not fit {}: {}", window.text, name_of(window), join_text(misfits, "; "))));
}

void Checker::check_layout(const generals::Layout& layout) {
    for (const Error& error : layout.errors) { report(error, true); }
    for (const Error& warning : layout.warnings) { report(warning); }
    if (languages_.front()->images().empty() && !languages_.front()->has_strings()) {
        if (!layout.roots.empty()) {
            report(
                error_in(layout.file,
                         "no game folder was found, so its images and labels are not checked; name one with --data"));
        }
    } else {
        check_names(layout);
    }
    layout.for_each_window([&](const WindowDefinition& window, int /*depth*/) {
        check_pieces(layout.file, window);
        check_fit(layout.file, window);
    });
    std::vector<const WindowDefinition*> around;
    for (const WindowDefinition& root : layout.roots) { check_reach(layout, root, around); }
}

} // namespace craterline::gui
