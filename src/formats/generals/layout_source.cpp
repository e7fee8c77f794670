#include "formats/generals/layout_source.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/generals/layout_fields.hpp"
#include "formats/text/plain_text.hpp"
#include "formats/text/unicode_text.hpp"

namespace craterline::generals {
namespace {

// Spaces in quotes are part of a word.
std::vector<std::string_view> words_of_value(std::string_view value) {
    std::vector<std::string_view> words;
    for (value = trimmed(value); !value.empty(); value = trimmed(value.substr(words.back().size()))) {
        std::size_t end = 0;
        for (bool quoted = false; end < value.size(); ++end) {
            quoted = quoted != (value[end] == '"');
            if (whitespace.find(value[end]) != std::string_view::npos && (!quoted || value[end] != ' ')) { break; }
        }
        words.push_back(value.substr(0, end));
    }
    return words;
}

const char* encoding_of_layout(std::string_view stored) {
    if (is_utf16(stored)) { return stored.starts_with('\xFF') ? "UTF-16LE" : "UTF-16BE"; }
    // Latin-1 keeps every byte, whatever the code page really is.
    return is_utf8(stored) ? "UTF-8" : "ISO-8859-1";
}

std::optional<std::string> recoded(std::string text, const char* from, const char* to) {
    if (std::string_view(from) == to) { return text; }
    return TextConverter(from, to).convert(std::move(text), TextConverter::BadBytes::refuse);
}

} // namespace

Result<LayoutSource> LayoutSource::open(const File& file) {
    CRL_TRY(const File plain, plain_text_of(file));
    const std::string_view stored = as_text(file.bytes);
    LayoutSource source;
    source.file_ = File::holding(file.name, {file.bytes.begin(), file.bytes.end()});
    source.encoding_ = encoding_of_layout(stored);
    if (stored.starts_with(byte_order_mark) && !is_utf8(stored)) { source.encoding_ = "UTF-8"; }
    // Broken UTF-16 is shown as well as it can be, and `spliced` refuses it.
    source.decoded_ =
        recoded(std::string(stored), source.encoding_, "UTF-8").value_or(std::string(as_text(plain.bytes)));
    source.mark_bytes_ = source.decoded_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
    CRL_TRY(Layout layout, parse_layout({file.name, bytes_of(source.decoded_)}));
    source.layout_ = std::make_shared<const Layout>(std::move(layout));
    source.layout_->for_each_window(
        [&](const WindowDefinition& window, int /*depth*/) { source.windows_.push_back(&window); });
    return source;
}

std::string_view LayoutSource::value_of(const Statement& statement) const {
    return text().substr(statement.value_start, statement.end - statement.value_start);
}

std::vector<LayoutSource::Item> LayoutSource::items_of(std::size_t window) const {
    std::vector<Item> items;
    for (std::size_t index = 0; const Statement& statement : windows_[window]->statements) {
        const auto start_item = [&](std::size_t at) {
            const std::size_t line =
                statement.line + line_ends_in(text().substr(statement.start, at - statement.start));
            items.push_back({statement.name, "", line, index, at, at});
        };
        const std::vector<std::string_view> words = words_of_value(value_of(statement));
        start_item(words.empty() ? statement.end : place_of(words.front().data()));
        for (std::size_t i = 0; i < words.size(); ++i) {
            const bool ends_item = i + 1 < words.size() && words[i].ends_with(',') &&
                                   (!statement.name.ends_with("DRAWDATA") || words[i + 1].starts_with("IMAGE"));
            const std::string_view word = words[i].substr(0, words[i].size() - (ends_item ? 1 : 0));
            Item& item = items.back();
            item.value += item.value.empty() || word.empty() ? "" : " ";
            item.value += word;
            if (!word.empty()) { item.end = place_of(word.data()) + word.size(); }
            if (ends_item) { start_item(place_of(words[i + 1].data())); }
        }
        ++index;
    }
    return items;
}

// Word for word where it can be, so that the spacing between them stays.
std::vector<LayoutSource::Splice> LayoutSource::rewording(std::size_t start, std::size_t end,
                                                          std::string_view value) const {
    const std::vector<std::string_view> before = words_of_value(text().substr(start, end - start));
    const std::vector<std::string_view> after = words_of_value(value);
    if (before.size() != after.size()) { return {{start, end, std::string(value)}}; }
    std::vector<Splice> splices;
    for (std::size_t i = 0; i < before.size(); ++i) {
        const std::size_t at = place_of(before[i].data());
        splices.push_back({at, at + before[i].size(), std::string(after[i])});
    }
    return splices;
}

// With its line, if nothing else is on it.
LayoutSource::Splice LayoutSource::removal_of(const Statement& statement) const {
    const std::size_t line_start = text().find_last_of("\r\n", statement.start) + 1;
    std::string_view rest = text().substr(statement.end + 1);
    const std::string_view after = take_line(rest);
    if (trimmed(after).empty() && trimmed(text().substr(line_start, statement.start - line_start)).empty()) {
        return {line_start, place_of(rest.data()), ""};
    }
    return {statement.start, statement.end + 1, ""};
}

Result<void> LayoutSource::check_typed(std::string_view typed, std::size_t line) const {
    const auto refuse = [&](const char* cause) { return fail(error_at_line(file_.name, line, cause)); };
    if (typed.find(';') != std::string_view::npos) { return refuse("a value cannot hold a ;, which would end it"); }
    if (line_ends_in(typed) != 0) { return refuse("a value must be on one line"); }
    if (std::ranges::count(typed, '"') % 2 != 0) { return refuse("a quote is not closed"); }
    return {};
}

Result<LayoutSource> LayoutSource::spliced(const std::vector<Splice>& in_order, std::size_t line) const {
    if (recoded(decoded_, "UTF-8", encoding_) != as_text(file_.bytes)) {
        return fail(error_in(file_.name, fmt::format("it is not valid {}, so editing would damage it", encoding_)));
    }
    std::string edited = decoded_.substr(0, mark_bytes_);
    std::size_t copied = 0;
    for (const Splice& splice : in_order) {
        edited.append(text().substr(copied, splice.start - copied)).append(splice.text);
        copied = splice.end;
    }
    edited += text().substr(copied);
    const std::optional<std::string> stored = recoded(std::move(edited), "UTF-8", encoding_);
    if (!stored) {
        return fail(error_at_line(file_.name, line, "the file is not in Unicode, and cannot hold those characters"));
    }
    CRL_TRY(LayoutSource next, open({file_.name, bytes_of(*stored)}));
    if (next.windows_.size() != windows_.size()) {
        return fail(error_at_line(file_.name, line, "that would change where a window starts or ends"));
    }
    return next;
}

Result<LayoutSource> LayoutSource::with_rects(const std::map<std::size_t, ScreenRect>& rects) const {
    constexpr std::string_view between = " \t\r\n\f\v,:";
    std::vector<Splice> splices;
    for (const auto& [window, rect] : rects) {
        // The reader has made sure that it comes second, and has a label before each pair.
        std::string_view rest = value_of(windows_[window]->statements[1]);
        for (const ScreenPoint point : {rect.corner(), ScreenPoint{rect.right, rect.bottom}}) {
            take_word(rest, between);
            for (const int number : {point.x, point.y}) {
                const std::string_view word = take_word(rest, between);
                if (leading_integer(word) == number) { continue; }
                splices.push_back({place_of(word.data()), place_of(rest.data()), std::to_string(number)});
            }
        }
    }
    return spliced(splices, 0);
}

Result<LayoutSource> LayoutSource::with_value(std::size_t window, std::size_t item, std::string_view value) const {
    const std::vector<Item> items = items_of(window);
    const Item& old = items[item];
    value = trimmed(value);
    CRL_TRY(check_typed(value, old.line));
    if (!value.empty() || old.value.empty()) { return spliced(rewording(old.start, old.end, value), old.line); }
    if (old.statement < 2 || std::ranges::count(items, old.statement, &Item::statement) > 1) {
        return fail(error_at_line(file_.name, old.line, old.field + " needs a value here"));
    }
    return spliced({removal_of(windows_[window]->statements[old.statement])}, old.line);
}

Result<LayoutSource> LayoutSource::with_field(std::size_t window, std::string_view statement) const {
    const WindowDefinition& owner = *windows_[window];
    const auto refuse = [&](std::string cause) {
        return fail(error_at_line(file_.name, owner.line, std::move(cause)));
    };
    statement = trimmed(statement);
    if (statement.ends_with(';')) { statement.remove_suffix(1); }
    CRL_TRY(check_typed(statement, owner.line));
    const std::size_t equals = statement.find('=');
    if (equals == std::string_view::npos) { return refuse("a new field is written as TEXT = \"GUI:Label\""); }
    const std::string_view name = trimmed(statement.substr(0, equals));
    if (!is_field_name(name)) { return refuse(fmt::format("\"{}\" is not a field", excerpt(name))); }
    if (std::ranges::count(owner.statements, name, &Statement::name) != 0) {
        return refuse(fmt::format("the window has {} already", name));
    }

    const Statement& last = owner.statements.back();
    std::string_view indent = text().substr(text().find_last_of("\r\n", last.start) + 1);
    indent = indent.substr(0, indent.find_first_not_of(" \t"));
    std::string_view line_end = text();
    const std::size_t first_length = take_line(line_end).size();
    line_end = text().substr(first_length, place_of(line_end.data()) - first_length);
    std::string_view rest = text().substr(last.end + 1);
    const std::string_view after = take_line(rest);
    const std::size_t at = last.end + 1 + (trimmed(after).empty() ? after.size() : 0);
    return spliced(
        {{at, at, fmt::format("{}{}{} = {};", line_end, indent, name, trimmed(statement.substr(equals + 1)))}},
        owner.line);
}

} // namespace craterline::generals
