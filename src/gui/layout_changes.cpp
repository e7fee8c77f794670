#include "gui/layout_changes.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace craterline::gui {
namespace {

using ChangeKey = std::pair<std::string, int>;
using Fields = std::map<std::string, std::string>;

struct Listed {
    ChangeKey key;
    const generals::WindowDefinition* window;
    std::string parent;
};

std::vector<Listed> windows_of(const generals::Layout& layout) {
    std::vector<Listed> windows;
    std::map<std::string, int> uses;
    std::vector<std::string> path{"the screen"};
    layout.for_each_window([&](const generals::WindowDefinition& window, int depth) {
        std::string name = window.name.substr(window.name.find(':') + 1);
        if (name.empty()) {
            name = fmt::format("unnamed {}", generals::type_names[static_cast<std::size_t>(window.type)]);
        }
        path.resize(depth);
        windows.push_back({{name, uses[name]++}, &window, path.back()});
        path.push_back(name);
    });
    return windows;
}

Fields fields_of(const Listed& listed) {
    Fields fields{{"parent", listed.parent}};
    for (const generals::Statement& statement : listed.window->statements) { fields[statement.name] = statement.value; }
    fields.erase("NAME"); // only its file's part can differ
    return fields;
}

std::vector<std::string_view> items_of(std::string_view value) {
    std::vector<std::string_view> items;
    for (std::string_view item; !(item = take_word(value, ",")).empty();) { items.push_back(trimmed(item)); }
    return items;
}

// Of a long value, only the items that differ.
std::string change_of(const std::string& before, const std::string& after) {
    const std::vector<std::string_view> was = items_of(before);
    const std::vector<std::string_view> now = items_of(after);
    if (was.size() != now.size()) {
        return fmt::format("{} -> {}", before.empty() ? "(none)" : excerpt(before),
                           after.empty() ? "(none)" : excerpt(after));
    }
    std::vector<std::string> changes;
    for (std::size_t i = 0; i < was.size(); ++i) {
        constexpr std::size_t draw_data_items = 27;
        const std::string slot = was.size() == draw_data_items ? fmt::format("slot {} ", i / 3) : "";
        if (was[i] != now[i]) { changes.push_back(fmt::format("{}{} -> {}", slot, was[i], now[i])); }
    }
    return join_text(changes, "; ");
}

} // namespace

std::vector<std::string> changes_between(const generals::Layout& before, const generals::Layout& after) {
    std::map<ChangeKey, Listed> earlier;
    for (const Listed& listed : windows_of(before)) { earlier[listed.key] = listed; }
    std::vector<std::string> lines;
    const auto say = [&](const generals::Layout& layout, std::size_t line, std::string what) {
        lines.push_back(error_at_line(layout.file, line, std::move(what)).message());
    };
    for (const Listed& listed : windows_of(after)) {
        const auto was = earlier.extract(listed.key);
        if (!was) {
            say(after, listed.window->line, "added " + listed.key.first);
            continue;
        }
        Fields old_fields = fields_of(was.mapped());
        Fields new_fields = fields_of(listed);
        for (const auto& [name, value] : old_fields) { new_fields.try_emplace(name); }
        for (const auto& [name, value] : new_fields) {
            const std::string change = value == old_fields[name] ? "" : change_of(old_fields[name], value);
            if (!change.empty()) {
                say(after, listed.window->line_of(name),
                    fmt::format("changed {} {}: {}", listed.key.first, name, change));
            }
        }
    }
    for (const auto& [key, listed] : earlier) { say(before, listed.window->line, "removed " + key.first); }
    return lines;
}

} // namespace craterline::gui
