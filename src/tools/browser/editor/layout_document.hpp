#pragma once

#include <filesystem>

#include "formats/generals/layout_source.hpp"

namespace craterline::browse {

// A layout that is being edited: its text, its history, and where it is saved.
class LayoutDocument {
public:
    // With no path for one that cannot be saved where it was read.
    LayoutDocument(generals::LayoutSource source, std::optional<std::filesystem::path> path);

    const generals::LayoutSource& source() const { return source_; }
    // Rises whenever the source is another.
    int revision() const { return revision_; }
    void edit(generals::LayoutSource next);
    // Each does nothing at its end of the history.
    void undo() { step(done_, undone_); }
    void redo() { step(undone_, done_); }

    const std::optional<std::filesystem::path>& path() const { return path_; }
    // It has been saved as another file than was read.
    bool is_copy() const { return is_copy_; }
    // Whether those are the bytes that were last read or saved.
    bool was_saved_as(Bytes bytes) const { return as_text(bytes) == as_text(saved_.bytes); }
    bool is_modified() const { return !was_saved_as(source_.file().bytes); }
    // Whether saving would destroy what another program has written since.
    bool has_changed_on_disk() const;
    // Takes what its path now holds. The history goes, since that may have other windows.
    Result<void> read_again();
    // That becomes its path.
    Result<void> save(const std::filesystem::path& path);

private:
    // Makes one text of another, by replacing all but the start and the end that they share.
    struct Step {
        std::size_t head, tail;
        std::string middle;
    };

    void go_to(generals::LayoutSource next, std::vector<Step>& way_back);
    void step(std::vector<Step>& from, std::vector<Step>& way_back);

    generals::LayoutSource source_;
    File saved_;
    std::optional<std::filesystem::path> path_;
    std::vector<Step> done_, undone_;
    int revision_ = 0;
    bool is_copy_ = false;
};

} // namespace craterline::browse
