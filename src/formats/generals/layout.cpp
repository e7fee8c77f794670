#include "formats/generals/layout.hpp"

#include <utility>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/generals/layout_fields.hpp"
#include "formats/text/plain_text.hpp"
#include "formats/text/unicode_text.hpp"

namespace craterline::generals {
namespace {

constexpr std::size_t most_faults = 1000;

std::string regularly_spaced(std::string_view value) {
    std::string regular;
    for (std::string_view word; !(word = take_word(value, whitespace)).empty();) {
        if (!regular.empty()) { regular += ' '; }
        regular += word;
    }
    return regular;
}

bool is_structure(std::string_view word) {
    return word == "WINDOW" || word == "END" || word == "CHILD" || word == "ENDALLCHILDREN";
}

// The game reads two things: a word, and a value, which is everything up to the next semicolon.
class LayoutReader {
public:
    LayoutReader(Layout& layout, std::string_view text)
        : layout_(layout), left_(text), start_(text.data()), counted_(text.data()) {}

    void read() {
        read_start();
        for (std::string_view word; !(word = next_word()).empty();) {
            if (word == "WINDOW") {
                read_window(layout_.roots, 1);
            } else if (word == "TEXTCOLOR") {
                read_default_text_color();
            } else if (is_field_name(word) && word != "FONT") {
                warn(line(), fmt::format("{} lies outside any window, so the game ignores it", word));
                value();
            }
        }
        if (layout_.roots.empty() && layout_.errors.empty()) { stop(line(), "the layout has no WINDOW"); }
    }

private:
    std::size_t line() {
        line_ += line_ends_in({counted_, left_.data()});
        counted_ = left_.data();
        return line_;
    }
    void warn(std::size_t at, std::string cause) {
        layout_.warnings.push_back(error_at_line(layout_.file, at, std::move(cause)));
    }
    void stop(std::size_t at, std::string cause) {
        if (!std::exchange(stopped_, true)) {
            layout_.errors.push_back(error_at_line(layout_.file, at, std::move(cause)));
        }
    }

    std::string_view next_word() {
        if (layout_.errors.size() + layout_.warnings.size() > most_faults) {
            stop(line(), fmt::format("there are more than {} faults; the rest of the file is not read", most_faults));
        }
        return stopped_ ? std::string_view() : take_word(left_, whitespace);
    }

    std::string_view value() {
        const std::string_view text = left_.substr(0, left_.find(';'));
        left_.remove_prefix(std::min(text.size() + 1, left_.size()));
        return text;
    }

    // Both views lie in the text.
    Statement statement_of(std::string_view name, std::string_view text, std::size_t at) const {
        const auto place = [&](std::string_view piece) { return static_cast<std::size_t>(piece.data() - start_); };
        return {std::string(name), regularly_spaced(text), at, place(name), place(text), place(text) + text.size()};
    }

    // `by` completes "swallowed by".
    void report_swallowed(std::string_view text, std::size_t first_line, std::string_view by) {
        for (std::string_view rest = text, word; !(word = take_word(rest, " \t\r\n\f\v,")).empty();) {
            const bool is_field = is_field_name(word) && trimmed(rest.substr(0, 64)).starts_with('=');
            if (!is_field && !is_structure(word)) { continue; }
            const std::string_view before(text.data(), word.data());
            if (!is_field && line_ends_in(before) == 0) { continue; }
            return warn(first_line + line_ends_in(before),
                        fmt::format("{} is swallowed by {}, so the game ignores it", word, by));
        }
    }

    void read_start() {
        if (!trimmed(left_).starts_with("FILE_VERSION")) {
            return stop(1, left_.empty() ? "the file is empty" : "a layout must start with \"FILE_VERSION = 2;\"");
        }
        take_word(left_, " \t\r\n=");
        const std::optional<int> version = leading_integer(take_word(left_, " \t=;"));
        if (!version) { return stop(line(), "FILE_VERSION needs a number"); }
        take_line(left_);
        if (*version < 2) { return; }
        if (next_word() != "STARTLAYOUTBLOCK") { return stop(line(), "STARTLAYOUTBLOCK must come here"); }
        const std::size_t start = line();
        const std::map<std::string_view, std::string*> callbacks{{"LAYOUTINIT", &layout_.on_init},
                                                                 {"LAYOUTUPDATE", &layout_.on_update},
                                                                 {"LAYOUTSHUTDOWN", &layout_.on_shutdown}};
        for (std::string_view word; (word = next_word()) != "ENDLAYOUTBLOCK";) {
            if (word.empty()) { return stop(start, "STARTLAYOUTBLOCK has no ENDLAYOUTBLOCK"); }
            if (!callbacks.contains(word)) { continue; }
            std::string_view name = value();
            *callbacks.at(word) = take_word(name, " \t\r\n=\"");
        }
    }

    void read_default_text_color() {
        std::string_view text = value();
        const auto channel = [&] { return leading_integer(take_word(text, " \t\r\n=")); };
        const std::array channels{channel(), channel(), channel()};
        default_text_color_ =
            channels[0] ? rgba(*channels[0] & 255, channels[1].value_or(0) & 255, channels[2].value_or(0) & 255) : 0;
    }

    void read_statement(std::string_view name, WindowDefinition& window) {
        constexpr std::size_t longest_value = 2048;
        const std::size_t start = line();
        const std::string_view equals = next_word();
        if (equals != "=" && !equals.empty()) {
            warn(start, fmt::format("the game takes \"{}\" for the = after {}, and drops it", excerpt(equals), name));
        }
        const std::size_t first_line = line();
        const std::string_view text = value();
        if (left_.empty()) { return; } // the window's missing END tells of it
        report_swallowed(text, first_line, fmt::format("{} on line {}, which lacks its ;", name, start));
        window.statements.push_back(statement_of(name, text, start));
        if (window.statements.back().value.size() > longest_value) {
            layout_.errors.push_back(
                error_at_line(layout_.file, start,
                              fmt::format("{} is longer than the game's limit of {} bytes", name, longest_value)));
            return;
        }
        read_field(name, text, first_line, window, layout_);
    }

    void skip_unknown(std::string_view word) {
        const std::size_t start = line();
        const bool lacks_spaces = is_field_name(word.substr(0, word.find('=')));
        warn(start,
             lacks_spaces
                 ? fmt::format("\"{}\" needs a space on both sides of its =, or the game ignores it", excerpt(word))
                 : fmt::format("\"{}\" is not a field, so the game drops all up to the next ;", excerpt(word)));
        report_swallowed(value(), start, fmt::format("\"{}\" on line {}", excerpt(word), start));
    }

    // The game splits the first two at any =, and does not look at their names.
    void read_leading(std::string_view name, WindowDefinition& window) {
        const std::string_view found = take_word(left_, " \t\r\n=");
        const std::size_t start = line();
        if (found != name) { return stop(start, fmt::format("{} must come here, not \"{}\"", name, excerpt(found))); }
        std::string_view text = value();
        text.remove_prefix(std::min(text.find_first_not_of(" \t="), text.size()));
        report_swallowed(text, start, fmt::format("{} on line {}, which lacks its ;", name, start));
        window.statements.push_back(statement_of(found, text, start));
        read_field(name, text, start, window, layout_);
    }

    // A part's draw data that is left out stays as an earlier window had it.
    void create(WindowDefinition& window) {
        for (std::size_t part = own_part + 1; part < parts; ++part) {
            for (std::size_t state = 0; state < states; ++state) {
                std::shared_ptr<const DrawData>& own = window.draw_data[part][state];
                if (own) { latest_draw_data_[part][state] = own; }
                own = std::ranges::count(parts_of(window.type), part) != 0 ? latest_draw_data_[part][state] : nullptr;
            }
        }
    }

    void read_children(WindowDefinition& window, int depth) {
        for (std::string_view word; !(word = next_word()).empty() && word != "ENDALLCHILDREN";) {
            if (word == "END") {
                return warn(
                    line(),
                    "this END only closes a list of children; ENDALLCHILDREN is missing, or an END is too many");
            }
            if (word == "WINDOW") { read_window(window.children, depth + 1); }
        }
    }

    void read_window(std::vector<WindowDefinition>& siblings, int depth) {
        if (depth > limits::window_depth) {
            return stop(line(), fmt::format("windows are nested deeper than the limit of {}", limits::window_depth));
        }
        if (++windows_ > limits::windows) {
            return stop(line(), fmt::format("there are more windows than the limit of {}", limits::windows));
        }
        WindowDefinition& window = siblings.emplace_back(WindowDefinition{.line = line()});
        window.text_colors.fill({default_text_color_});
        read_leading("WINDOWTYPE", window);
        read_leading("SCREENRECT", window);
        bool created = false;
        for (std::string_view word; (word = next_word()) != "END";) {
            if (word.empty()) {
                return stop(window.line, "the file ends before the END of this window, which hangs the game");
            }
            if (word == "CHILD") {
                if (!std::exchange(created, true)) { create(window); }
                read_children(window, depth);
            } else if (!is_field_name(word) || word == "WINDOWTYPE" || word == "SCREENRECT") {
                skip_unknown(word);
            } else if (created) {
                warn(line(), fmt::format("{} comes after the window's children, so it has no effect", word));
                value();
            } else {
                read_statement(word, window);
            }
        }
        if (!created) { create(window); }
    }

    Layout& layout_;
    std::string_view left_;
    const char* start_;
    const char* counted_;
    std::size_t line_ = 1;
    std::size_t windows_ = 0;
    bool stopped_ = false;
    Pixel default_text_color_ = 0;
    decltype(WindowDefinition::draw_data) latest_draw_data_;
};

void visit_all(const std::vector<WindowDefinition>& windows, int depth,
               const std::function<void(const WindowDefinition&, int)>& visit) {
    for (const WindowDefinition& window : windows) {
        visit(window, depth);
        visit_all(window.children, depth + 1, visit);
    }
}

} // namespace

std::size_t WindowDefinition::line_of(std::string_view field) const {
    std::size_t found = line;
    for (const Statement& statement : statements) { found = statement.name == field ? statement.line : found; }
    return found;
}

void Layout::for_each_window(const std::function<void(const WindowDefinition&, int)>& visit) const {
    visit_all(roots, 1, visit);
}

bool is_layout(const File& file) {
    constexpr std::size_t start = 32;
    return as_text(as_utf8(file, start).bytes).substr(0, start).find("FILE_VERSION") != std::string_view::npos ||
           folded(file.name).ends_with(".wnd");
}

Layout read_layout(const File& file) {
    Layout layout{file.name};
    if (const Result<File> text = plain_text_of(file)) {
        LayoutReader(layout, as_text(text->bytes)).read();
    } else {
        layout.errors.push_back(text.error());
    }
    return layout;
}

Result<Layout> parse_layout(const File& file) {
    Layout layout = read_layout(file);
    if (!layout.errors.empty()) { return fail(layout.errors.front()); }
    return layout;
}

} // namespace craterline::generals
