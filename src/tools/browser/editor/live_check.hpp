#pragma once

#include "gui/check/checker.hpp"

namespace craterline::browse {

// What `check` finds in a layout as it is edited, by window. The game's files are read only once.
class LiveCheck {
public:
    explicit LiveCheck(const FileTree& files) : checker_(files, {}, {}, faults_) {}
    LiveCheck(const LiveCheck&) = delete;
    LiveCheck& operator=(const LiveCheck&) = delete;

    // `from_drawing` adds what only that comes upon, such as a scheme's missing textures.
    void run(const generals::Layout& layout, const std::vector<Error>& from_drawing);

    bool blames(std::size_t window) const;
    // The selected window's first, then errors, then the layout's own.
    std::vector<Error> faults(std::optional<std::size_t> selected) const;
    // As `0 errors, 1 warning`.
    std::string tally() const;

private:
    std::optional<std::size_t> window_of(const Error& fault) const;

    std::vector<gui::Fault> faults_;
    gui::Checker checker_;
    std::string file_;
    std::vector<std::size_t> first_lines_; // by window
};

} // namespace craterline::browse
