#include "tools/browser/browser.hpp"

#include <climits>
#include <set>

#include <fmt/core.h>

#include "base/file_endings.hpp"
#include "base/limits.hpp"
#include "base/platform/new_file.hpp"
#include "base/text.hpp"
#include "files/data_folders.hpp"
#include "formats/generals/big.hpp"
#include "tools/exchange/export.hpp"

namespace craterline::browse {
namespace fs = std::filesystem;
namespace {

// A mapped file changes under its reader when it is rewritten in place. Readers of the formats that grow larger than
// this keep what they have checked, and read only texels later.
File steadied(const File& file) {
    if (file.bytes.size() > 32 * limits::mebibyte) { return file; }
    return File::holding(file.name, {file.bytes.begin(), file.bytes.end()});
}

bool lies_in(const fs::path& path, const fs::path& folder) {
    std::error_code ignored;
    for (fs::path at = fs::weakly_canonical(fs::absolute(path, ignored), ignored);; at = at.parent_path()) {
        if (fs::equivalent(at, folder, ignored)) { return true; }
        if (!at.has_relative_path()) { return false; }
    }
}

} // namespace

Result<std::unique_ptr<Browser>> Browser::open(const fs::path& root, std::vector<std::string> data_folders) {
    std::error_code error;
    if (!fs::is_regular_file(root, error)) {
        if (const fs::directory_iterator probe(root, error); error) {
            return fail(error_in(root.string(), "cannot open: " + error.message()));
        }
    }
    CRL_TRY(data_under(data_folders));
    return std::make_unique<Browser>(root, built_in_folder(), std::move(data_folders));
}

Browser::Browser(fs::path root, fs::path built_in, std::vector<std::string> data_folders)
    : root_(std::move(root)),
      built_in_(std::move(built_in)),
      around_{std::move(data_folders), [this] { return data(); }} {
    start_scan();
}

void Browser::start_scan() {
    scan_started_ = Clock::now();
    scan_ = std::async(std::launch::async, [root = root_, earlier = catalogue_, stop = stop_.get_token()] {
        auto fresh = std::make_shared<const Catalogue>(root, earlier.get(), stop);
        return fresh->entries() == earlier->entries() ? nullptr : fresh;
    });
}

bool Browser::finish_scan() {
    const std::shared_ptr<const Catalogue> fresh = scan_.get();
    // A tenth of one core at most, however large the folder.
    next_scan_ = Clock::now() + std::min<Clock::duration>(10 * (Clock::now() - scan_started_), std::chrono::minutes(1));
    const bool is_first = !std::exchange(has_scanned_, true);
    if (!fresh) { return is_first; }

    std::set<std::string_view> was_open;
    const std::shared_ptr<const Catalogue> old = std::exchange(catalogue_, fresh);
    for (std::size_t i = 0; i < old->entries().size(); ++i) {
        if (outline_.is_open(i)) { was_open.insert(old->entries()[i].path); }
    }
    std::vector<std::size_t> open;
    for (std::size_t i = 0; i < fresh->entries().size(); ++i) {
        if (was_open.contains(fresh->entries()[i].path)) { open.push_back(i); }
    }
    outline_ = Outline(fresh->depths(), false);
    outline_.set_open(open, true);

    const std::string path = chosen_ ? old->entries()[*chosen_].path : awaited_;
    const bool was_file = file_.has_value() && chosen_;
    chosen_ = fresh->find(path);
    awaited_ = chosen_ ? "" : path;
    if (std::error_code ignored; is_first && fs::is_regular_file(root_, ignored)) {
        chosen_ = 0;
        outline_.set_open({0}, true);
    }
    data_.reset();
    if (matches_) { search(words_); }
    // What a preview lacked may have come, and a folder's list may differ.
    if (!was_file || !chosen_ || fault_ || !preview_->warnings.empty() ||
        fresh->entries()[*chosen_].kind == FileKind::archive) {
        reload();
    }
    return true;
}

void Browser::read_folder_now() {
    if (scan_.valid()) { finish_scan(); }
    start_scan();
    finish_scan();
}

bool Browser::poll() {
    if (sources_have_changed()) { reload(); }
    if (!scan_.valid() && Clock::now() >= next_scan_) { start_scan(); }
    return scan_.valid() && scan_.wait_for(Clock::duration()) == std::future_status::ready && finish_scan();
}

bool Browser::sources_have_changed() {
    for (const fs::path& source : preview_->sources()) {
        if (!stamps_.contains(source)) { stamps_[source] = stamp_of(source); }
    }
    return std::ranges::any_of(stamps_, [](const auto& known) { return stamp_of(known.first) != known.second; });
}

NodeLook Browser::look_of(std::size_t entry) const {
    const Entry& listed = catalogue_->entries()[entry];
    return {std::string(listed.name()), listed.bytes ? size_text(*listed.bytes) : "", color_of(listed.kind)};
}

std::string Browser::census() const {
    const std::size_t count = catalogue_->entries().size();
    if (!has_scanned_) { return "Reading the folder..."; }
    if (matches_) { return fmt::format("{} of {} entries match", matches_->size(), count); }
    return fmt::format("{}{} listed", count >= Catalogue::most_entries ? "Only the first " : "", count);
}

void Browser::search(const std::string& words) {
    words_ = words;
    matches_.reset();
    if (trimmed(words_).empty()) {
        if (chosen_) { outline_.reveal(*chosen_); }
        return;
    }
    matches_ = catalogue_->search(words_);
    found_ = outline_;
    found_.keep_only(*matches_);
}

std::optional<std::size_t> Browser::first_match() const {
    if (!matches_ || matches_->empty()) { return std::nullopt; }
    return *std::ranges::min_element(*matches_, {}, [name = folded(trimmed(words_)), this](std::size_t match) {
        const Entry& entry = catalogue_->entries()[match];
        return folded(entry.name()) == name ? entry.depth : INT_MAX;
    });
}

std::string Browser::title() const {
    if (document_ && document_->is_copy()) { return document_->path()->string(); }
    if (chosen_) { return catalogue_->entries()[*chosen_].path; }
    if (!awaited_.empty()) { return awaited_; }
    return root_ == built_in_ ? "Built-in data" : root_.string();
}

std::string Browser::notice(const std::optional<Error>& fault) const {
    const auto line_for = [prefix = (root_ / "").string()](const Error& error) {
        const std::string message = error.message();
        return message.substr(message.starts_with(prefix) ? prefix.size() : 0);
    };
    if (fault) { return line_for(*fault); }

    const std::vector<Error>& warnings = preview_->warnings;
    std::string lines;
    for (const Error& warning : warnings) { lines += (lines.empty() ? "" : "\n") + line_for(warning); }
    return warnings.empty() ? preview_->all_clear : lines;
}

void Browser::choose(std::optional<std::size_t> entry, ViewAs view) {
    for (const Control& control : preview_->controls) {
        if (control.lasts) { lasting_[control.label] = control; }
    }
    if (!entry || entry != chosen_) { document_.reset(); }
    chosen_ = entry;
    view_ = view;
    awaited_.clear();
    last_good_.reset();
    stamps_.clear();
    if (entry) { outline().reveal(*entry); }
    load();
    for (const auto& [label, control] : lasting_) {
        if (const Control* own = preview_->control(label); own != nullptr && own->lasts) { preview_->adopt(control); }
    }
}

void Browser::reload() {
    data_.reset();
    if (!fault_ || preview_->outlasts_faults) { last_good_ = std::move(preview_); }
    load();
    if (fault_ && last_good_ && last_good_->outlasts_faults) { preview_ = std::move(last_good_); }
    if (!fault_ && last_good_) { preview_->carry_on_from(*std::exchange(last_good_, nullptr)); }
}

Result<FileTree> Browser::data() {
    if (!data_) {
        CRL_TRY(FileTree given, data_under(around_.data_folders, built_in_));
        data_ = given;
        // An install's maps get its art. One file, or a folder with a bad archive, adds nothing.
        if (root_ != built_in_ && given.add_folder(root_)) { data_ = std::move(given); }
    }
    return *data_;
}

PreviewResult Browser::preview_of(const File& file) {
    if (view_ != ViewAs::preview) { return view_ == ViewAs::text ? preview_text(file) : preview_hex(file); }
    if (document_) { return preview_layout(document_, around_); }
    const bool is_member = catalogue_->entries()[*chosen_].archive_part != 0;
    switch (kind_of(file)) {
        case FileKind::archive:
            CRL_TRY(generals::parse_big(file));
            if (is_member || kind_by_name(file.name) != FileKind::archive) { return preview_hex(file); }
            return preview_folder(catalogue_, chosen_, around_);
        case FileKind::art: return preview_art(file, around_);
        case FileKind::model: return is_member ? preview_hex(file) : preview_model(file, around_);
        case FileKind::texture: return preview_texture(file);
        case FileKind::map:
        case FileKind::replay: return preview_map(file, around_);
        case FileKind::game:
            return is_member && looks_like_text(file.bytes) ? preview_text(file) : preview_game(file, around_);
        case FileKind::layout: return edit_layout(file);
        case FileKind::strings: return preview_strings(file);
        case FileKind::text: return has_mapped_images(file) ? preview_mapped_images(file, around_) : preview_text(file);
        default: return preview_hex(file);
    }
}

PreviewResult Browser::edit_layout(const File& file) {
    CRL_TRY(generals::LayoutSource source, generals::LayoutSource::open(file));
    const Entry& entry = catalogue_->entries()[*chosen_];
    const fs::path path = catalogue_->on_disk(entry);
    const bool is_users = entry.archive_part == 0 && !lies_in(path, built_in_);
    document_ = std::make_shared<LayoutDocument>(std::move(source), is_users ? std::optional(path) : std::nullopt);
    return preview_layout(document_, around_);
}

// A document stands for its file, and keeps its history for as long as nobody else has changed that.
Result<File> Browser::read_chosen() {
    if (chosen_) {
        const fs::path path = catalogue_->on_disk(catalogue_->entries()[*chosen_]);
        stamps_[path] = stamp_of(path);
    }
    if (has_unsaved_edits() || (document_ && document_->is_copy())) { return document_->source().file(); }
    Result<File> file = chosen_ ? catalogue_->read(catalogue_->entries()[*chosen_])
                                : Result<File>(fail(error_in(awaited_, "it is no longer there")));
    if (document_ && (!file || !document_->was_saved_as(file->bytes))) { document_.reset(); }
    return file;
}

void Browser::load() {
    ++revision_;
    fault_.reset();
    file_.reset();
    for (auto& [source, stamp] : stamps_) { stamp = stamp_of(source); }
    const Entry* entry = chosen_ ? &catalogue_->entries()[*chosen_] : nullptr;
    if (awaited_.empty() && !document_ && (entry == nullptr || entry->kind == FileKind::folder)) {
        preview_ = preview_folder(catalogue_, chosen_, around_);
        return;
    }
    const Result<File> file = read_chosen();
    if (file) { file_ = steadied(*file); }
    PreviewResult made = file ? preview_of(*file_) : fail(file.error());
    if (made) {
        preview_ = std::move(*made);
        return;
    }
    fault_ = made.error();
    stamps_[fault_->file] = stamp_of(fault_->file); // it may lie in another file, such as a layout's INI
    preview_ = std::make_unique<Preview>();
    if (file_) { preview_ = (looks_like_text(file_->bytes) ? preview_text : preview_hex)(*file_, fault_); }
}

void Browser::follow_document() { view_ == ViewAs::preview && !fault_ ? preview_->pass(0) : reload(); }

void Browser::undo() {
    document_->undo();
    follow_document();
}

void Browser::redo() {
    document_->redo();
    follow_document();
}

Result<void> Browser::revert() {
    if (document_->is_copy()) {
        CRL_TRY(document_->read_again());
    } else {
        document_.reset();
    }
    reload();
    return {};
}

Result<void> Browser::save_to(const fs::path& path) {
    if (lies_in(path, built_in_)) {
        return fail(error_in(path.string(), "the built-in data is never changed; save into a folder for --data"));
    }
    if (path != document_->path() && lower_extension(path) != ".wnd") {
        return fail(error_in(path.string(), "a layout's name must end in .wnd"));
    }
    return document_->save(path);
}

Result<void> Browser::check_destination(const fs::path& path) const {
    // The folder too, since a link in it that leads outside would be replaced.
    const bool is_inside = lies_in(path, root_) || lies_in((fs::path(".") / path).parent_path(), root_);
    if (!is_inside && !lies_in(root_, path)) { return {}; }
    return fail(
        error_in(path.string(), "an export never writes to what is browsed; choose a place outside " + root_.string()));
}

std::string Browser::name_for(const Export& way) const {
    const fs::path name = chosen_ ? catalogue_->entries()[*chosen_].name() : "contents";
    return way.ending.empty() ? name.string() : name.stem().string() + way.ending;
}

std::vector<Export> Browser::exports() {
    std::vector<Export> all = preview_->exports;
    for (const Table& table : preview_->tables) {
        if (table.monospace) { continue; }
        all.push_back({table.title + " as CSV", ".csv", [&table](const fs::path& path) {
                           const Result<void> named = check_ending(path, ".csv", "a table");
                           return named ? os::write_file(path, bytes_of(table.as_csv())) : named;
                       }});
    }
    if (file_) {
        all.push_back(
            {"The file itself", "", [file = document_ ? document_->source().file() : *file_](const fs::path& path) {
                 return os::write_file(path, file.bytes);
             }});
    }
    if (file_ && !fault_ && chosen_ && outline_.has_children(*chosen_)) {
        all.push_back({"Folder of every member", "-members", [this](const fs::path& folder) {
                           return export_archive(
                               *file_, folder, [this](const Error& warning) { preview_->warnings.push_back(warning); });
                       }});
    }
    for (Export& way : all) {
        way.write = [this, write = way.write](const fs::path& path) {
            const Result<void> allowed = check_destination(path);
            return allowed ? write(path) : allowed;
        };
    }
    return all;
}

} // namespace craterline::browse
