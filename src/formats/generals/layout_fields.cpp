#include "formats/generals/layout_fields.hpp"

#include <climits>
#include <utility>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/text/plain_text.hpp"

namespace craterline::generals {
namespace {

constexpr std::string_view separators = " \t\r\n\f\v,:";

// The items of a value. As in the game, position decides and labels are not checked.
class Items {
public:
    Items(std::string_view field, std::string_view value, std::size_t line, Layout& layout)
        : field_(field), left_(value), counted_(value.data()), line_(line), layout_(layout) {}

    std::size_t line() {
        line_ += line_ends_in({counted_, left_.data()});
        counted_ = left_.data();
        return line_;
    }
    void refuse(std::string_view cause) {
        if (!std::exchange(refused_, true)) {
            layout_.errors.push_back(error_at_line(layout_.file, line(), fmt::format("{} {}", field_, cause)));
        }
    }
    void warn(std::string_view cause) {
        layout_.warnings.push_back(error_at_line(layout_.file, line(), fmt::format("{} {}", field_, cause)));
    }

    std::string_view word(std::string_view between = separators) {
        const std::string_view found = take_word(left_, between);
        if (found.empty()) { refuse("has too few items, which crashes the game"); }
        return found;
    }
    std::string_view peek() const {
        std::string_view copy = left_;
        return take_word(copy, separators);
    }

    int number(int least = -INT_MAX, int most = INT_MAX) {
        const std::string_view text = word();
        const std::optional<int> value = leading_integer(text);
        if (!value) { refuse(fmt::format("needs a number where it has \"{}\"", excerpt(text))); }
        if (value && (*value < least || *value > most)) {
            refuse(fmt::format("has {}, past the limit of {} to {}", excerpt(text), least, most));
        }
        return std::clamp(value.value_or(0), least, most);
    }
    Items& after_label() {
        word();
        return *this;
    }
    int labelled(int least = -INT_MAX, int most = INT_MAX) { return after_label().number(least, most); }
    bool flag() { return labelled() != 0; }
    ScreenPoint point(int least = -limits::window_coordinate) {
        return {number(least, limits::window_coordinate), number(least, limits::window_coordinate)};
    }
    Pixel color() {
        word();
        const std::array channels{number(), number(), number(), number()};
        return rgba(channels[0] & 255, channels[1] & 255, channels[2] & 255, channels[3] & 255);
    }
    std::string quoted() {
        const std::size_t start = left_.find('"');
        if (start == std::string_view::npos) {
            refuse("needs quotes, without which the game crashes");
            return {};
        }
        const std::size_t end = std::min(left_.find('"', start + 1), left_.size());
        std::string text(left_.substr(start + 1, end - start - 1));
        std::ranges::replace_if(text, [](char c) { return whitespace.find(c) != std::string_view::npos; }, ' ');
        left_.remove_prefix(std::min(end + 1, left_.size()));
        return text;
    }

    // Calls `found` with the place in `names` of each word of `A+B+C`.
    template <class Found>
    void flags(std::span<const std::string_view> names, Found found) {
        // What follows a line break is a swallowed field, which is reported by itself.
        std::string_view words = trimmed(left_);
        const bool runs_on = words.find('=') != std::string_view::npos;
        for (std::string_view word; !(word = take_word(words, "+")).empty();) {
            const auto known = std::ranges::find(names, folded(word), folded);
            if (known != names.end()) {
                found(known - names.begin());
            } else if (folded(word) != "null" && !runs_on) {
                warn(fmt::format("has the unknown flag \"{}\", which the game ignores", excerpt(word)));
            }
        }
    }

private:
    std::string_view field_, left_;
    const char* counted_;
    std::size_t line_;
    Layout& layout_;
    bool refused_ = false;
};

using Window = WindowDefinition;

void read_type(Items& items, Window& window) {
    const std::string_view name = items.word();
    const auto known = std::ranges::find(type_names, name);
    if (known == type_names.end()) {
        return items.refuse(fmt::format("\"{}\" is unknown, which crashes the game", excerpt(name)));
    }
    window.type = static_cast<WindowType>(known - type_names.begin());
}

void read_rect(Items& items, Window& window) {
    const ScreenPoint from = items.after_label().point();
    const ScreenPoint to = items.after_label().point();
    const ScreenPoint resolution = items.after_label().point(1);
    window.rect = {from.x, from.y, to.x, to.y};
    window.resolution = {resolution.x, resolution.y};
}

void read_status(Items& items, Window& window) {
    window.status = {};
    items.flags(status_names, [&](std::size_t bit) { window.status.bits[bit] = true; });
}

void read_style(Items& items, Window& window) {
    std::vector<std::string_view> names{"MOUSETRACK", "ANIMATED", "TABSTOP"};
    std::ranges::copy(type_names, std::back_inserter(names));
    window.tracks_mouse = false;
    items.flags(names, [&](std::size_t place) { window.tracks_mouse = window.tracks_mouse || place == 0; });
}

std::string label_in(Items& items) {
    constexpr std::size_t longest = 127;
    std::string label = items.quoted();
    if (label.size() > longest) {
        items.refuse(
            fmt::format("is {} bytes long, and the game drops a window with more than {}", label.size(), longest));
    }
    return label;
}

void read_text(Items& items, Window& window) {
    window.text = label_in(items);
    if (window.text.empty()) { items.refuse("is empty, which crashes the game; leave the field out"); }
}

void read_list(Items& items, Window& window) {
    ListData& list = window.list = {items.labelled(), items.flag()};
    if (folded(items.peek()) == "scrollifatend") { list.scrolls_if_at_end = items.flag(); }
    list.purges = items.flag();
    list.has_scroll_bar = items.flag();
    list.multiple = items.flag();
    if (const int columns = items.labelled(0, limits::list_columns); columns > 1) {
        list.column_percents.resize(columns);
        for (int& percent : list.column_percents) { percent = items.labelled(-1000, 1000); }
    }
    list.forces_selection = items.flag();
}

void read_combo(Items& items, Window& window) {
    window.editable = items.flag();
    window.entry.most_characters = items.labelled(0) - 1;
    window.rows_shown = items.labelled(0, 1000);
    window.entry.ascii_only = items.flag();
    window.entry.alphanumeric_only = items.flag();
}

void read_tabs(Items& items, Window& window) {
    constexpr int most = limits::window_coordinate;
    TabData& tabs = window.tabs = {items.labelled(),
                                   items.labelled(),
                                   {items.labelled(0, most), items.labelled(0, most)},
                                   items.labelled(0, 8),
                                   items.labelled(0, most)};
    for (int tab = 0, count = items.labelled(0, 8); tab < count; ++tab) { tabs.disabled[tab] = items.number() != 0; }
}

void read_slider(Items& items, Window& window) {
    constexpr int most = 100'000'000;
    window.least_value = items.labelled(-most, most);
    window.most_value = std::max(items.labelled(-most, most), window.least_value + 1);
}

DrawData draw_data_in(Items& items) {
    DrawData data;
    for (DrawSlot& slot : data) {
        slot.image = items.after_label().word();
        slot.line = items.line();
        if (slot.image == "NoImage") { slot.image.clear(); }
        slot.color = items.color();
        slot.border = items.color();
    }
    return data;
}

struct Field {
    std::function<void(Items&, Window&)> read;
    std::vector<WindowType> types = {}; // that may have it; empty for all
};

Field quoted_into(std::string Window::* member) {
    return {[member](Items& items, Window& window) { window.*member = items.quoted(); }};
}

std::map<std::string, Field, std::less<>> known_fields() {
    using enum WindowType;
    const auto ignore = [](Items&, Window&) {};
    std::map<std::string, Field, std::less<>> fields{
        {"WINDOWTYPE", {read_type}},
        {"SCREENRECT", {read_rect}},
        {"NAME", quoted_into(&Window::name)},
        {"STATUS", {read_status}},
        {"STYLE", {read_style}},
        {"SYSTEMCALLBACK", quoted_into(&Window::system_callback)},
        {"INPUTCALLBACK", quoted_into(&Window::input_callback)},
        {"TOOLTIPCALLBACK", quoted_into(&Window::tooltip_callback)},
        {"DRAWCALLBACK", quoted_into(&Window::draw_callback)},
        {"HEADERTEMPLATE", quoted_into(&Window::header_template)},
        {"FONT",
         {[](Items& in, Window& w) { w.font = {in.quoted(), in.labelled(0, limits::font_points), in.flag()}; }}},
        {"TEXT", {read_text}},
        {"TOOLTIPTEXT", {[](Items& in, Window& w) { w.tooltip_text = label_in(in); }}},
        {"TOOLTIPDELAY", {[](Items& in, Window& w) { w.tooltip_delay = in.number(); }}},
        {"TEXTCOLOR", {[](Items& in, Window& w) {
             std::ranges::generate(w.text_colors, [&] { return TextColors{in.color(), in.color()}; });
         }}},
        {"IMAGEOFFSET", {[](Items& in, Window& w) { w.image_offset = in.point(); }}},
        {"TOOLTIP", {ignore}},
        {"DATA", {ignore}},
        {"STATICTEXTDATA", {[](Items& in, Window& w) { w.centred = in.flag(); }, {static_text}}},
        {"RADIOBUTTONDATA", {[](Items& in, Window& w) { w.radio_group = in.labelled(); }, {radio_button}}},
        {"SLIDERDATA", {read_slider, {horizontal_slider, vertical_slider}}},
        {"TEXTENTRYDATA",
         {[](Items& in, Window& w) {
              w.entry = {std::min(in.labelled(0), 256) - 1, in.flag(), in.flag(), in.flag(), in.flag()};
          },
          {entry_field}}},
        {"LISTBOXDATA", {read_list, {list_box}}},
        {"COMBOBOXDATA", {read_combo, {combo_box}}},
        {"TABCONTROLDATA", {read_tabs, {tab_control}}},
    };
    // By Part and by State.
    constexpr std::array<std::string_view, parts> patterns{"{}",
                                                           "LISTBOX{}UPBUTTON",
                                                           "LISTBOX{}DOWNBUTTON",
                                                           "LISTBOX{}SLIDER",
                                                           "SLIDERTHUMB{}",
                                                           "COMBOBOXDROPDOWNBUTTON{}",
                                                           "COMBOBOXEDITBOX{}",
                                                           "COMBOBOXLISTBOX{}"};
    constexpr std::array<std::string_view, states> state_names{"ENABLED", "DISABLED", "HILITE"};
    for (std::size_t part = 0; part < parts; ++part) {
        for (std::size_t state = 0; state < states; ++state) {
            fields[fmt::format(fmt::runtime(patterns[part]), state_names[state]) + "DRAWDATA"].read =
                [=](Items& in, Window& w) { w.draw_data[part][state] = std::make_shared<DrawData>(draw_data_in(in)); };
        }
    }
    return fields;
}

const auto& fields() {
    static const auto all = known_fields();
    return all;
}

} // namespace

bool is_field_name(std::string_view word) { return fields().contains(word); }

void read_field(std::string_view name, std::string_view value, std::size_t line, WindowDefinition& window,
                Layout& layout) {
    const Field& field = fields().find(name)->second;
    Items items(name, value, line, layout);
    if (!field.types.empty() && std::ranges::count(field.types, window.type) == 0) {
        return items.refuse(fmt::format("does not belong in a {}, and crashes the game",
                                        type_names[static_cast<std::size_t>(window.type)]));
    }
    field.read(items, window);
}

std::span<const Part> parts_of(WindowType type) {
    static constexpr std::array all{thumb_part,        list_up_part,     list_down_part, list_slider_part,
                                    combo_button_part, combo_entry_part, combo_list_part};
    switch (type) {
        case WindowType::horizontal_slider:
        case WindowType::vertical_slider: return std::span(all).first(1);
        case WindowType::list_box: return std::span(all).first(4);
        case WindowType::combo_box: return all;
        default: return {};
    }
}

} // namespace craterline::generals
