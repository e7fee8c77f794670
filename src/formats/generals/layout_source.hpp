#pragma once

#include <map>

#include "formats/generals/layout.hpp"

namespace craterline::generals {

// A .wnd file's own text. An edit gives the whole file anew, with every byte that it need not touch as it was, and is
// refused if the game could not read the result. Windows are numbered in the file's order.
class LayoutSource {
public:
    // What lies between two commas of a field's value, or one slot of draw data.
    struct Item {
        std::string field, value; // in UTF-8, with regular spacing outside quotes
        std::size_t line = 0;
        std::size_t statement = 0, start = 0, end = 0;
    };

    static Result<LayoutSource> open(const File& file);

    const File& file() const { return file_; }
    const Layout& layout() const { return *layout_; }
    const std::vector<const WindowDefinition*>& windows() const { return windows_; }
    std::vector<Item> items_of(std::size_t window) const;

    Result<LayoutSource> with_rects(const std::map<std::size_t, ScreenRect>& rects) const;
    // An empty value removes a field that has no other item.
    Result<LayoutSource> with_value(std::size_t window, std::size_t item, std::string_view value) const;
    // As `TEXT = "GUI:Go"`. It goes on a line of its own, after the window's last field.
    Result<LayoutSource> with_field(std::size_t window, std::string_view statement) const;

private:
    struct Splice {
        std::size_t start, end;
        std::string text;
    };

    LayoutSource() = default;
    std::string_view text() const { return std::string_view(decoded_).substr(mark_bytes_); }
    std::size_t place_of(const char* inside) const { return static_cast<std::size_t>(inside - text().data()); }
    std::string_view value_of(const Statement& statement) const;
    std::vector<Splice> rewording(std::size_t start, std::size_t end, std::string_view value) const;
    Splice removal_of(const Statement& statement) const;
    Result<void> check_typed(std::string_view typed, std::size_t line) const;
    Result<LayoutSource> spliced(const std::vector<Splice>& in_order, std::size_t line) const;

    File file_;
    const char* encoding_ = "UTF-8";
    std::string decoded_; // UTF-8, with its byte order mark
    std::size_t mark_bytes_ = 0;
    std::shared_ptr<const Layout> layout_;
    std::vector<const WindowDefinition*> windows_;
};

} // namespace craterline::generals
