#pragma once

#include <chrono>
#include <future>

#include "tools/browser/previews/previews.hpp"

namespace craterline::browse {

enum class ViewAs : std::uint8_t { preview, text, hex };

// All that the browser's window shows, with no toolkit in it: a catalogue, its tree and search, and one entry's
// preview.
class Browser {
public:
    // The root is a folder or a file. `data_folders` are those of --data.
    static Result<std::unique_ptr<Browser>> open(const std::filesystem::path& root,
                                                 std::vector<std::string> data_folders);
    Browser(std::filesystem::path root, std::filesystem::path built_in, std::vector<std::string> data_folders);
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;
    ~Browser() { stop_.request_stop(); }

    const Catalogue& catalogue() const { return *catalogue_; }
    Outline& outline() { return matches_ ? found_ : outline_; }
    NodeLook look_of(std::size_t entry) const;
    // How many entries there are, or match.
    std::string census() const;

    void search(const std::string& words);
    // The least deep file whose whole name was typed, or else the first that matches.
    std::optional<std::size_t> first_match() const;

    // With no entry, the root. Edits are dropped, unless it is the same one.
    void choose(std::optional<std::size_t> entry, ViewAs view = ViewAs::preview);
    const std::optional<std::size_t>& chosen() const { return chosen_; }
    // The chosen entry's path, or else the root's name.
    std::string title() const;
    // After a fault, it is of the file's text or bytes.
    Preview& preview() { return *preview_; }
    const std::optional<Error>& fault() const { return fault_; }
    // That fault, or else the preview's warnings, a line each, with paths from the root.
    std::string notice(const std::optional<Error>& fault) const;
    // Rises whenever `preview` is another object.
    int revision() const { return revision_; }

    // Reads the chosen entry again, and keeps the user's place in it.
    void reload();
    // Follows changes on disk: call it a few times a second. Says whether the catalogue is a new one.
    bool poll();
    // The folder is read on another thread, so that a large one holds nothing up. This waits for a fresh reading.
    void read_folder_now();

    // Of the chosen layout, or else null. While it has unsaved edits, it does not follow its file.
    const LayoutDocument* document() const { return document_.get(); }
    bool has_unsaved_edits() const { return document_ && document_->is_modified(); }
    // These four need a document.
    void undo();
    void redo();
    // Drops its edits.
    Result<void> revert();
    // Over whatever is there, but for the built-in data and what is not a .wnd.
    Result<void> save_to(const std::filesystem::path& path);

    // Each refuses a path in what is being browsed.
    std::vector<Export> exports();
    std::string name_for(const Export& way) const;

private:
    using Clock = std::chrono::steady_clock;

    void start_scan();
    bool finish_scan();
    Result<FileTree> data();
    PreviewResult preview_of(const File& file);
    PreviewResult edit_layout(const File& file);
    Result<File> read_chosen();
    void follow_document();
    void load();
    bool sources_have_changed();
    Result<void> check_destination(const std::filesystem::path& path) const;

    std::filesystem::path root_, built_in_;
    PreviewContext around_;
    std::optional<FileTree> data_;

    std::shared_ptr<const Catalogue> catalogue_ = std::make_shared<Catalogue>();
    bool has_scanned_ = false;
    std::stop_source stop_;
    std::future<std::shared_ptr<const Catalogue>> scan_; // gives null when nothing has changed
    Clock::time_point scan_started_, next_scan_;

    Outline outline_, found_;
    std::string words_;
    std::optional<std::vector<std::size_t>> matches_;

    std::optional<std::size_t> chosen_;
    std::string awaited_; // the path of a chosen file that has gone, as one does while an editor saves it
    ViewAs view_ = ViewAs::preview;
    std::optional<File> file_;
    std::shared_ptr<LayoutDocument> document_;
    std::unique_ptr<Preview> preview_ = std::make_unique<Preview>();
    std::unique_ptr<Preview> last_good_; // while there is a fault
    std::optional<Error> fault_;
    std::map<std::filesystem::path, Stamp> stamps_;
    std::map<std::string, Control> lasting_; // by label
    int revision_ = 0;
};

} // namespace craterline::browse
