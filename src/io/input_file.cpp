#include "io/input_file.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/generals/layout.hpp"
#include "formats/text/unicode_text.hpp"

namespace craterline {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t longest_signature = 32; // and nothing but a feed is shorter

// False at the end.
Result<bool> read_more(os::InputStream& stream, ByteBuffer& bytes) {
    std::array<char, std::size_t{64} << 10> block{};
    CRL_TRY(const std::size_t count, stream.read(block));
    bytes.insert(bytes.end(), block.begin(), block.begin() + count);
    return count != 0;
}

Result<File> read_rest(os::InputStream& stream, ByteBuffer bytes) {
    while (bytes.size() <= limits::piped_bytes) {
        CRL_TRY(const bool more, read_more(stream, bytes));
        if (!more) { return File::holding(stream.name(), std::move(bytes)); }
    }
    return fail(error_in(stream.name(), fmt::format("it is no feed, and longer than the limit of {} MiB for a pipe",
                                                    limits::piped_bytes / limits::mebibyte)));
}

// None while it is too early to say. Text that is nothing else counts as a feed, whose reader then names its fault
// without waiting for the end.
std::optional<bool> starts_a_feed(const File& start) {
    const File twin = as_utf8(start);
    std::string_view text = as_text(twin.bytes);
    if (text.size() < longest_signature) { return std::nullopt; }
    if (text.starts_with(byte_order_mark)) { text.remove_prefix(byte_order_mark.size()); }
    text.remove_prefix(std::min(text.find_first_not_of(whitespace), text.size()));
    const auto is_binary = [](unsigned char c) {
        return c < ' ' && whitespace.find(c) == std::string_view::npos && c != 0x1B;
    };
    if (!text.starts_with('{')) {
        if (text.empty()) { return std::nullopt; }
        return std::ranges::none_of(text.substr(0, longest_signature), is_binary) && !text.starts_with('<') &&
               !generals::is_layout(start);
    }
    const std::string_view line = text.substr(0, text.find('\n'));
    if (line.find("\"craterline\"") != std::string_view::npos) { return true; }
    if (line.size() == text.size()) { return std::nullopt; }
    return trimmed(line).ends_with('}') && line.find("\"tilewidth\"") == std::string_view::npos;
}

Result<InputFile> open_stream(const fs::path& path) {
    CRL_TRY(os::InputStream stream, os::InputStream::open(path));
    ByteBuffer start;
    std::optional<bool> is_feed;
    while (!is_feed && start.size() < limits::mebibyte) {
        CRL_TRY(const bool more, read_more(stream, start));
        is_feed = starts_a_feed({stream.name(), start});
        if (!more && !is_feed) { is_feed = start.size() < longest_signature; }
    }
    if (is_feed.value_or(false)) {
        stream.put_back(File::holding(stream.name(), std::move(start)));
        return InputFile{.file = {stream.name(), {}}, .live = std::make_unique<os::InputStream>(std::move(stream))};
    }
    CRL_TRY(File file, read_rest(stream, std::move(start)));
    return InputFile{std::move(file)};
}

Result<InputFile> open_file(const fs::path& path, const FileTree& data) {
    CRL_TRY(File file, read_input(path, data));
    return InputFile::of(std::move(file));
}

} // namespace

fs::path locate_input(const fs::path& path, const FileTree& data) {
    std::error_code ignored;
    const std::optional<Located> found = fs::exists(path, ignored) ? std::nullopt : data.find(path.string());
    return found && !found->member ? found->on_disk : path;
}

Result<File> read_input(const fs::path& path, const FileTree& data) {
    if (is_stream(path)) {
        CRL_TRY(os::InputStream stream, os::InputStream::open(path));
        return read_rest(stream, {});
    }
    if (std::error_code ignored; fs::exists(path, ignored)) { return Located{path}.read(); }
    if (const std::optional<MemberPath> packed = MemberPath::in(path.string())) {
        FileTree archive;
        CRL_TRY(archive.add_folder(packed->archive));
        const std::optional<Located> member = archive.find(packed->member);
        return member ? member->read() : fail(error_in(path.string(), "the archive has no such member"));
    }
    for (const std::string folder : {"", "Window/", "Window/Menus/"}) {
        if (const std::optional<Located> found = data.find(folder + path.string())) { return found->read(); }
    }
    return os::read_file(path);
}

std::string short_name(const std::string& path) { return printable(fs::path(path).filename().string()); }

bool is_stream(const fs::path& path) {
    std::error_code ignored;
    return path == "-" || fs::is_other(path, ignored);
}

Result<InputFile> InputFile::open(const fs::path& path, const FileTree& data, const CodePage& page) {
    Result<InputFile> source = is_stream(path) ? open_stream(path) : open_file(path, data);
    if (source) { source->code_page = page; }
    return source;
}

InputFile InputFile::of(File file) {
    std::error_code ignored;
    const fs::path path = file.name;
    return {std::move(file), path.parent_path(), fs::is_regular_file(path, ignored)};
}

} // namespace craterline
