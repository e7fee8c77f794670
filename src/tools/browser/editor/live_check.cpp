#include "tools/browser/editor/live_check.hpp"

#include <fmt/core.h>

#include "tools/browser/catalogue.hpp"

namespace craterline::browse {

void LiveCheck::run(const generals::Layout& layout, const std::vector<Error>& from_drawing) {
    file_ = layout.file;
    first_lines_.clear();
    layout.for_each_window(
        [&](const generals::WindowDefinition& window, int /*depth*/) { first_lines_.push_back(window.line); });
    checker_.start_over();
    checker_.check_layout(layout);
    for (const Error& fault : from_drawing) {
        const auto tells_of_it = [&](const gui::Fault& known) {
            const std::string& cause = known.what.cause;
            return (known.what.file == fault.file && cause.starts_with(fault.cause)) ||
                   cause.find('"' + fault.file + '"') != std::string::npos;
        };
        if (fault.file != file_ && std::ranges::none_of(faults_, tells_of_it)) { faults_.push_back({fault}); }
    }
}

std::optional<std::size_t> LiveCheck::window_of(const Error& fault) const {
    if (fault.file != file_ || fault.place != Error::Place::line) { return std::nullopt; }
    const auto after = std::ranges::upper_bound(first_lines_, fault.position) - first_lines_.begin();
    return after == 0 ? std::nullopt : std::optional<std::size_t>(after - 1);
}

bool LiveCheck::blames(std::size_t window) const {
    return std::ranges::any_of(faults_, [&](const gui::Fault& fault) { return window_of(fault.what) == window; });
}

std::vector<Error> LiveCheck::faults(std::optional<std::size_t> selected) const {
    std::multimap<std::tuple<bool, bool, bool, std::string, std::size_t>, const gui::Fault*> in_order;
    for (const gui::Fault& fault : faults_) {
        const Error& what = fault.what;
        const bool is_of_selection = selected && window_of(what) == selected;
        in_order.emplace(std::tuple(!is_of_selection, !fault.is_error, what.file != file_, what.file, what.position),
                         &fault);
    }
    std::vector<Error> listed;
    for (const auto& [place, fault] : in_order) {
        listed.emplace_back(fault->what).cause.insert(0, fault->is_error ? "error: " : "");
    }
    return listed;
}

std::string LiveCheck::tally() const {
    const auto errors = static_cast<std::size_t>(std::ranges::count(faults_, true, &gui::Fault::is_error));
    return fmt::format("{}, {}", counted(errors, "error"), counted(faults_.size() - errors, "warning"));
}

} // namespace craterline::browse
