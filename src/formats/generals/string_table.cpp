#include "formats/generals/string_table.hpp"

#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/byte_reader.hpp"
#include "formats/text/plain_text.hpp"
#include "formats/text/unicode_text.hpp"

namespace craterline::generals {
namespace {

using BadBytes = TextConverter::BadBytes;

std::string tidied(std::string_view text) {
    const auto is_break = [](char c) { return c == '\n' || c == '\t'; };
    std::string tidy;
    bool space_due = false;
    for (const char c : text) {
        if (c != ' ') {
            if (space_due && !tidy.empty() && !is_break(tidy.back()) && !is_break(c)) { tidy += ' '; }
            tidy += c;
        }
        space_due = c == ' ';
    }
    return tidy;
}

Label read_label(ByteReader& reader, const TextConverter& converter) {
    const auto expect = [&](std::string_view tag, std::string_view other, std::string_view what) {
        const std::string_view found = as_text(reader.take(4, what));
        if (found != tag && found != other) {
            reader.refuse_at(reader.offset() - found.size(), fmt::format("{} should start here", what));
        }
        return found;
    };
    expect(" LBL", " LBL", "a label");
    const std::uint32_t strings = reader.u32("a label's count of strings");
    Label label{std::string(as_text(reader.take(reader.u32("a label's length"), "a label's name")))};
    for (std::uint32_t i = 0; i < strings && !reader.error(); ++i) {
        const bool has_sound = expect(" RTS", "WRTS", "a string") == "WRTS";
        const std::size_t start = reader.offset();
        std::string units(as_text(reader.take(std::size_t{2} * reader.u32("a string's length"), "a string")));
        const Bytes sound = has_sound ? reader.take(reader.u32("a sound's length"), "a sound's name") : Bytes();
        if (i != 0) { continue; }
        for (char& byte : units) { byte = static_cast<char>(~byte); }
        const std::optional<std::string> text = converter.convert(std::move(units), BadBytes::refuse);
        if (!text) { reader.refuse_at(start, fmt::format("the text of {} is not UTF-16", excerpt(label.name))); }
        label.text = tidied(text.value_or(""));
        label.sound = as_text(sound);
    }
    return label;
}

// Takes `DE:` off a line that goes on with a quote, and gives the name of that language's folder.
std::optional<std::string> take_language(std::string_view& line) {
    static const std::map<std::string_view, std::string_view> names{
        {"US", "English"}, {"DE", "German"},  {"FR", "French"},  {"ES", "Spanish"},
        {"IT", "Italian"}, {"KO", "Korean"},  {"ZH", "Chinese"}, {"BP", "Brazilian"},
        {"PL", "Polish"},  {"RU", "Russian"}, {"AR", "Arabic"},  {"UK", "Ukrainian"}};
    const std::string_view code = line.substr(0, 2);
    if (line.find(':') != 2 || !trimmed(line.substr(3)).starts_with('"') ||
        !std::ranges::all_of(code, [](char c) { return c >= 'A' && c <= 'Z'; })) {
        return std::nullopt;
    }
    line = trimmed(line.substr(3));
    return std::string(names.contains(code) ? names.at(code) : code);
}

bool has_languages(std::string_view text) {
    while (!text.empty()) {
        if (std::string_view line = trimmed(take_line(text)); take_language(line)) { return true; }
    }
    return false;
}

class StrReader {
public:
    StrReader(std::string name, std::string_view text) : name_(std::move(name)), left_(text) {}

    Result<StringTable> read() {
        StringTable table;
        while (!left_.empty()) {
            const std::string_view line = next_line();
            if (line.empty() || line.starts_with("//")) { continue; }
            Label& label = table.labels.emplace_back(Label{.name = std::string(line), .line = line_});
            CRL_TRY(read_entry(label));
        }
        table.warnings = std::move(warnings_);
        return table;
    }

private:
    std::string_view next_line() {
        ++line_;
        return trimmed(take_line(left_));
    }

    Result<void> read_entry(Label& label) {
        for (bool has_text = false; !left_.empty();) {
            std::string_view line = next_line();
            if (folded(line) == "end") {
                if (!has_text && label.translations.contains("English")) { label.text = label.translations["English"]; }
                return {};
            }
            const std::optional<std::string> language = take_language(line);
            if (!line.starts_with('"')) { continue; }
            const std::size_t start = line_;
            if (language ? label.translations.contains(*language) : std::exchange(has_text, true)) {
                return fail(error_at_line(
                    name_, start, fmt::format("{} already has a text; an END is missing above", excerpt(label.name))));
            }
            if (!read_text(line.substr(1), language ? label.translations[*language] : label.text, label)) {
                return fail(error_at_line(name_, start, "this text has no closing quote"));
            }
        }
        return fail(
            error_at_line(name_, label.line, fmt::format("the file ends before the END of {}", excerpt(label.name))));
    }

    bool read_text(std::string_view line, std::string& into, Label& label) {
        for (std::string text;; text += ' ', line = next_line()) {
            for (std::size_t i = 0; i < line.size(); ++i) {
                if (line[i] == '"') {
                    into = tidied(text);
                    line.remove_prefix(i + 1);
                    warn_of_inner_quote(line, label);
                    label.sound = take_word(line, " \t=");
                    return true;
                }
                const bool escaped = line[i] == '\\' && i + 1 < line.size();
                const char c = line[escaped ? ++i : i];
                const std::size_t escape = escaped ? std::string_view("nt").find(c) : std::string_view::npos;
                text += escape == std::string_view::npos ? c : "\n\t"[escape];
            }
            if (left_.empty()) { return false; }
        }
    }

    void warn_of_inner_quote(std::string_view after_text, const Label& label) {
        if (after_text.substr(0, after_text.find("//")).find('"') == std::string_view::npos) { return; }
        warnings_.push_back(error_at_line(
            name_, line_,
            fmt::format(R"(the text of {} ends at a quote inside it; write that as \")", excerpt(label.name))));
    }

    std::string name_;
    std::vector<Error> warnings_;
    std::string_view left_;
    std::size_t line_ = 0;
};

} // namespace

Result<StringTable> parse_csf(const File& file) {
    ByteReader reader(file);
    if (!is_csf(reader.take(4, "the signature"))) { reader.refuse_at(0, "not a .csf string table"); }
    StringTable table;
    reader.u32("the version");
    const std::size_t listed = reader.u32("the count of labels");
    table.header_strings = reader.u32("the count of strings");
    reader.u32("the header");
    table.language_id = reader.u32("the language");
    const TextConverter converter("UTF-16LE", "UTF-8");
    while (reader.left() > 0 && !reader.error()) { table.labels.push_back(read_label(reader, converter)); }
    if (table.labels.size() < listed) {
        reader.refuse_at(reader.offset(),
                         fmt::format("the file ends after {} of its {} labels", table.labels.size(), listed));
    }
    if (reader.error()) { return fail(*reader.error()); }
    return table;
}

Result<StringTable> parse_str(const File& file) {
    CRL_TRY(const File plain, plain_text_of(file));
    const std::string_view stored = as_text(plain.bytes);
    const bool is_marked = as_text(file.bytes).starts_with(byte_order_mark) || is_utf16(as_text(file.bytes));
    const char* encoding = is_marked || (has_languages(stored) && is_utf8(stored)) ? "UTF-8" : "CP1252";
    const std::optional<std::string> text =
        TextConverter(encoding, "UTF-8").convert(std::string(stored), BadBytes::replace);
    if (!text) { return fail(error_in(file.name, fmt::format("this system cannot read {}", encoding))); }
    return StrReader(file.name, *text).read();
}

} // namespace craterline::generals
