#include "tools/browser/previews/preview.hpp"

#include "base/platform/new_file.hpp"
#include "io/png_file.hpp"

namespace craterline::browse {

Control* Preview::control(std::string_view label) {
    const auto found = std::ranges::find(controls, label, &Control::label);
    return found == controls.end() ? nullptr : &*found;
}

void Preview::set(Control& control, int value) {
    value = std::clamp(value, 0, control.most);
    if (std::exchange(control.value, value) == value) { return; }
    needs_drawing = true;
    changed(control);
}

void Preview::select(Table& table, std::size_t row) {
    if (row >= table.row_count || std::exchange(table.selected, row) == row) { return; }
    needs_drawing = true;
    row_selected(table);
}

void Preview::handle(const InputEvent& event) {
    const char32_t symbol = event.key == Key::space ? U' ' : event.symbol;
    for (Control& control : controls) {
        if (event.kind == InputEvent::Kind::key_down && control.key != 0 && !event.control && !event.alt &&
            symbol == static_cast<char32_t>(control.key) && !takes_text()) {
            return set(control, (control.value + (event.shift ? control.most : 1)) % (control.most + 1));
        }
    }
    take(event);
}

void Preview::adopt(const Control& other) {
    Control* own = control(other.label);
    if (own == nullptr || own->kind != other.kind) { return; }
    if (own->kind != Control::Kind::choice) { return set(*own, other.value); }
    const auto found = std::ranges::find(own->choices, other.chosen());
    if (found != own->choices.end()) { set(*own, static_cast<int>(found - own->choices.begin())); }
}

void Preview::carry_on_from(const Preview& earlier) {
    for (const Control& other : earlier.controls) { adopt(other); }
    if (tree && earlier.tree && earlier.tree->selected && *earlier.tree->selected < tree->nodes.size()) {
        select_node(*earlier.tree->selected);
    }
    for (const Table& other : earlier.tables) {
        const auto own = std::ranges::find(tables, other.title, &Table::title);
        if (own != tables.end() && other.selected) { select(*own, *other.selected); }
    }
}

Control& Preview::add_choice(std::string label, char key, std::vector<std::string> choices, bool lasts) {
    const int most = static_cast<int>(choices.size()) - 1;
    return controls.emplace_back(
        Control{Control::Kind::choice, std::move(label), key, std::move(choices), most, 0, lasts});
}

Control& Preview::add_toggle(std::string label, char key, bool lasts) {
    return controls.emplace_back(
        Control{.kind = Control::Kind::toggle, .label = std::move(label), .key = key, .lasts = lasts});
}

Control& Preview::add_slider(std::string label, int most) {
    return controls.emplace_back(Control{.kind = Control::Kind::slider, .label = std::move(label), .most = most});
}

void Preview::offer_picture(std::string label, std::string ending, std::function<Result<Image>()> picture) {
    const auto write = [make = std::move(picture)](const std::filesystem::path& path) -> Result<void> {
        CRL_TRY(check_picture_name(path));
        CRL_TRY(const Image made, make());
        if (made.empty()) { return fail(error_in(path.string(), "the picture is empty")); }
        return os::write_file(path, encode_png(made.view(), PngChannels::rgba));
    };
    exports.push_back({std::move(label), std::move(ending), write});
}

Warn Preview::warner() {
    return [this](const Error& warning) {
        if (std::ranges::count(warnings, warning.message(), &Error::message) == 0) { warnings.push_back(warning); }
    };
}

} // namespace craterline::browse
