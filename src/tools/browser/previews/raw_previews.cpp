#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/text/plain_text.hpp"
#include "formats/text/unicode_text.hpp"
#include "tools/browser/previews/previews.hpp"

namespace craterline::browse {
namespace {

// A toolkit counts a list's height in 32 bits of pixels, so a huge file is shown a part at a time.
class HexPreview final : public Preview {
public:
    HexPreview(File file, std::optional<std::size_t> marked) : file_(std::move(file)) {
        summary = counted(size(), "byte");
        if (file_.bytes.size() > part_bytes) { add_slider("Part", static_cast<int>((size() - 1) / part_bytes)); }
        tables.push_back({.title = "Hex",
                          .columns = {{"Offset", 10}, {"Bytes", 49}, {"Text", 17}},
                          .row = [this](std::size_t row) { return row_at(start_ + row * row_bytes); },
                          .monospace = true,
                          .filters = false});
        show_part(0);
        if (marked && size() > 0) { select(tables[0], std::min(*marked, size() - 1) / row_bytes); }
    }

private:
    static constexpr std::size_t row_bytes = 16, part_bytes = 256 * limits::mebibyte;

    std::size_t size() const { return file_.bytes.size(); }
    void changed(const Control& part) override { show_part(part.value); }

    void show_part(std::size_t part) {
        start_ = part * part_bytes;
        tables[0].row_count = (std::min(size() - start_, part_bytes) + row_bytes - 1) / row_bytes;
        tables[0].selected.reset();
        ++tables[0].revision;
    }

    Row row_at(std::size_t offset) const {
        Row row{fmt::format("{:08x}", offset), "", ""};
        for (const std::uint8_t byte : file_.bytes.subspan(offset, std::min(row_bytes, size() - offset))) {
            row[1].append(row[2].size() == row_bytes / 2 ? 2 : std::min<std::size_t>(row[2].size(), 1), ' ');
            row[1] += fmt::format("{:02x}", byte);
            row[2] += byte >= ' ' && byte <= '~' ? static_cast<char>(byte) : '.';
        }
        return row;
    }

    File file_;
    std::size_t start_ = 0;
};

// Gives UTF-8, and the name of the encoding that it was in.
std::pair<std::string, std::string> decoded(const File& file) {
    const File twin = as_utf8(file);
    std::string text(as_text(twin.bytes));
    if (text.starts_with(byte_order_mark)) { text.erase(0, byte_order_mark.size()); }
    if (is_utf8(text)) { return {text, is_utf16(as_text(file.bytes)) ? "UTF-16" : "UTF-8"}; }
    const char* const western = "Windows-1252";
    return {TextConverter(western, "UTF-8").convert(text, TextConverter::BadBytes::replace).value_or(""), western};
}

class TextPreview final : public Preview {
public:
    TextPreview(const File& file, std::optional<std::size_t> marked) {
        std::string encoding;
        std::tie(text_, encoding) = decoded(file);
        std::size_t number = 0;
        for (std::string_view rest = text_; !rest.empty();) { add_line(++number, take_line(rest)); }
        summary = counted(number, "line") + ", " + encoding;
        tables.push_back({.title = "Text",
                          .columns = {{"Line", 6, true}, {"Text", static_cast<int>(widest_) + 8}},
                          .row_count = pieces_.size(),
                          .row = [this](std::size_t row) { return row_of(pieces_[row]); },
                          .monospace = true});
        if (marked && number > 0) {
            const auto piece = std::ranges::lower_bound(pieces_, std::min(*marked, number), {}, &Piece::line);
            select(tables[0], piece - pieces_.begin());
        }
    }

private:
    struct Piece {
        std::size_t line;
        std::string_view text;
    };
    static constexpr std::size_t longest_piece = 200;

    void add_line(std::size_t number, std::string_view line) {
        do {
            const std::size_t length = next_character(line, longest_piece - 1);
            pieces_.push_back({number, line.substr(0, length)});
            widest_ = std::max(widest_, length);
            line.remove_prefix(length);
        } while (!line.empty());
    }

    static Row row_of(const Piece& piece) {
        std::string text;
        for (const char c : piece.text) { c == '\t' ? text.append(4 - text.size() % 4, ' ') : text += c; }
        return {std::to_string(piece.line), text};
    }

    std::string text_;
    std::vector<Piece> pieces_;
    std::size_t widest_ = 0;
};

std::optional<std::size_t> position_in(const File& file, const std::optional<Error>& fault, Error::Place place) {
    return fault && fault->file == file.name && fault->place == place ? std::optional(fault->position) : std::nullopt;
}

} // namespace

std::unique_ptr<Preview> preview_hex(const File& file, const std::optional<Error>& fault) {
    return std::make_unique<HexPreview>(file, position_in(file, fault, Error::Place::byte));
}

std::unique_ptr<Preview> preview_text(const File& file, const std::optional<Error>& fault) {
    if (file.bytes.size() > limits::gui_text_bytes) { return preview_hex(file, fault); }
    return std::make_unique<TextPreview>(file, position_in(file, fault, Error::Place::line));
}

} // namespace craterline::browse
