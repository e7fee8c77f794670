#include "tools/browser/editor/layout_document.hpp"

#include "base/platform/new_file.hpp"

namespace craterline::browse {

LayoutDocument::LayoutDocument(generals::LayoutSource source, std::optional<std::filesystem::path> path)
    : source_(std::move(source)), saved_(source_.file()), path_(std::move(path)) {}

void LayoutDocument::go_to(generals::LayoutSource next, std::vector<Step>& way_back) {
    std::string_view before = as_text(source_.file().bytes);
    std::string_view after = as_text(next.file().bytes);
    const auto head = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    before.remove_prefix(head);
    after.remove_prefix(head);
    const auto tail = static_cast<std::size_t>(
        std::ranges::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).in1 - before.rbegin());
    way_back.push_back({head, tail, std::string(before.substr(0, before.size() - tail))});
    source_ = std::move(next);
    ++revision_;
}

void LayoutDocument::edit(generals::LayoutSource next) {
    if (as_text(next.file().bytes) == as_text(source_.file().bytes)) { return; }
    undone_.clear();
    go_to(std::move(next), done_);
}

void LayoutDocument::step(std::vector<Step>& from, std::vector<Step>& way_back) {
    if (from.empty()) { return; }
    const Step taken = std::move(from.back());
    from.pop_back();
    std::string text(as_text(source_.file().bytes));
    text.replace(taken.head, text.size() - taken.head - taken.tail, taken.middle);
    // It has been read before.
    go_to(generals::LayoutSource::open({source_.file().name, bytes_of(text)}).value(), way_back);
}

bool LayoutDocument::has_changed_on_disk() const {
    if (std::error_code ignored; !path_ || !std::filesystem::exists(*path_, ignored)) { return false; }
    const Result<File> file = os::read_file(*path_);
    return !file || !was_saved_as(file->bytes);
}

Result<void> LayoutDocument::read_again() {
    CRL_TRY(const File file, os::read_file(*path_));
    CRL_TRY(generals::LayoutSource read, generals::LayoutSource::open({source_.file().name, file.bytes}));
    saved_ = read.file();
    source_ = std::move(read);
    ++revision_;
    done_.clear();
    undone_.clear();
    return {};
}

Result<void> LayoutDocument::save(const std::filesystem::path& path) {
    CRL_TRY(os::write_file(path, source_.file().bytes));
    std::error_code ignored;
    is_copy_ = is_copy_ || !path_ || !std::filesystem::equivalent(path, *path_, ignored);
    path_ = path;
    saved_ = source_.file();
    return {};
}

} // namespace craterline::browse
