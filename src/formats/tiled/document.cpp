#include "formats/tiled/document.hpp"

#include <charconv>

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/text/plain_text.hpp"
#include "formats/text/unicode_text.hpp"
#include "formats/tiled/json_as_xml.hpp"
#include "formats/tiled/limits.hpp"

namespace craterline::tiled {
namespace {

std::string_view from_first_sign(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t\r\n\xEF\xBB\xBF"), text.size()));
}

bool has_key(std::string_view json, std::string_view quoted) {
    for (std::size_t at = 0; (at = json.find(quoted, at)) != std::string_view::npos; ++at) {
        if (from_first_sign(json.substr(at + quoted.size())).starts_with(':')) { return true; }
    }
    return false;
}

} // namespace

std::optional<ByteBuffer> from_base64(std::string_view text) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    ByteBuffer bytes;
    unsigned bits = 0;
    int count = 0;
    for (const char c : text) {
        const std::size_t digit = digits.find(c);
        if (digit == std::string_view::npos) {
            if (c == '=' || whitespace.find(c) != std::string_view::npos) { continue; }
            return std::nullopt;
        }
        bits = (bits & 0xFFU) << 6 | digit;
        count += 6;
        if (count >= 8) {
            count -= 8;
            bytes.push_back(bits >> count);
        }
    }
    return bytes;
}

bool is_map(const File& file) {
    const File twin = as_utf8(file, limits::tiled_text_bytes);
    const std::string_view text = from_first_sign(as_text(twin.bytes).substr(0, limits::tiled_text_bytes));
    if (text.starts_with('{')) {
        // A feed is JSON too, and says so in its first line.
        if (has_key(text.substr(0, text.find('\n')), "\"craterline\"")) { return false; }
        if (has_key(text, "\"layers\"") && has_key(text, "\"tilewidth\"")) { return true; }
    } else if (text.starts_with('<')) {
        const std::string_view start = text.substr(0, 1 << 16);
        if (start.find("tilewidth", start.find("<map")) != std::string_view::npos) { return true; }
    }
    const std::string name = folded(file.name);
    return name.ends_with(".tmx") || name.ends_with(".tmj");
}

Document::Document(const File& file, std::string_view path)
    : name_(file.name), folder_(path.substr(0, path.rfind('/') + 1)) {
    parse(as_text(as_utf8(file).bytes), is_utf16(as_text(file.bytes)) ? pugi::encoding_utf8 : pugi::encoding_auto);
}

void Document::parse(std::string_view text, pugi::xml_encoding encoding) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at + 1).starts_with('\n'))) {
            line_starts_.push_back(at + 1);
        }
    }
    const bool is_json = from_first_sign(text).starts_with('{') ||
                         (!from_first_sign(text).starts_with('<') && folded(name_).ends_with(".tmj"));
    if (std::cmp_greater(std::ranges::count(text, is_json ? '{' : '<'), limits::tiled_elements)) {
        return refuse(error_in(name_, fmt::format("it has more than the limit of {} elements; save its layers as CSV "
                                                  "or Base64",
                                                  limits::tiled_elements)));
    }
    if (is_json) {
        if (const Result<void> read = json_as_xml(name_, text, xml_); !read) { refuse(read.error()); }
    } else if (const auto parsed = xml_.load_buffer(text.data(), text.size(), pugi::parse_default, encoding); !parsed) {
        refuse(error_at_line(name_, line_at(parsed.offset), "not valid XML: " + folded(parsed.description())));
    }
}

Node Document::root(std::string_view name) {
    const Node found = xml_.document_element();
    if (found.name() != name) {
        refuse(found, fmt::format("this is a \"{}\", and not a Tiled {}", excerpt(found.name()), name));
    }
    return error_ ? Node() : found;
}

void Document::refuse(Error error) {
    if (!error_) { error_ = std::move(error); }
}

std::size_t Document::line_at(std::size_t offset) const {
    return std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin() + 1;
}

std::size_t Document::line_of(Node node) const {
    return line_at(node.attribute(json_offset).as_ullong(std::max<std::ptrdiff_t>(node.offset_debug(), 0)));
}

double Document::number(Node node, const char* name, double least, double most, std::optional<double> otherwise) {
    const std::string_view text = trimmed(text_of(node, name));
    if (text.empty()) {
        if (!otherwise) { refuse(node, fmt::format("the {} has no `{}`", node.name(), name)); }
        return otherwise.value_or(least);
    }
    double value = 0;
    const std::from_chars_result read = read_decimal(text, value);
    if (read.ec == std::errc() && read.ptr == text.data() + text.size() && value >= least && value <= most) {
        return value;
    }
    refuse(node, fmt::format("the {}'s `{}` must be a number from {} to {}, and is \"{}\"", node.name(), name, least,
                             most, excerpt(text)));
    return least;
}

std::int64_t Document::integer(Node node, const char* name, double least, double most,
                               std::optional<double> otherwise) {
    const double value = number(node, name, least, most, otherwise);
    if (value != std::floor(value)) {
        refuse(node, fmt::format("the {}'s `{}` must be a whole number, and is {}", node.name(), name, value));
    }
    return static_cast<std::int64_t>(value);
}

std::optional<Pixel> Document::color(Node node, const char* name) {
    std::string_view digits = text_of(node, name);
    if (digits.empty()) { return std::nullopt; }
    if (digits.starts_with('#')) { digits.remove_prefix(1); }
    Pixel value = 0;
    const char* const end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, value, 16).ptr != end || (digits.size() != 6 && digits.size() != 8)) {
        refuse(node, fmt::format("`{}` must be #RRGGBB or #AARRGGBB, and is \"{}\"", name, excerpt(digits)));
    }
    return digits.size() == 6 ? opaque(value) : value;
}

std::string Document::path(Node node, const char* name) const {
    std::string written(text_of(node, name));
    std::ranges::replace(written, '\\', '/');
    const bool is_absolute = written.starts_with('/') || written.find(':') == 1;
    return written.empty() || is_absolute ? written : folder_ + written;
}

Properties Document::properties(Node node) const {
    Properties all;
    for (const Node property : node.child("properties").children("property")) {
        all[folded(text_of(property, "name"))] = {property.attribute("value").as_string(property.child_value()),
                                                  origin_of(property)};
    }
    return all;
}

std::optional<Picture> Document::picture(Node node) {
    const Node image = node.child("image");
    if (text_of(image, "source").empty() && image.child("data").empty()) { return std::nullopt; }
    Picture picture{{}, color(image, "trans"), origin_of(image)};
    const std::string_view source = text_of(image, "source");
    if (!source.empty() && !source.starts_with("data:")) {
        picture.path = path(image, "source");
    } else {
        const std::string_view text = source.empty() ? image.child_value("data") : source.substr(source.find(',') + 1);
        picture.embedded = File::holding("the embedded image", from_base64(text).value_or(ByteBuffer()));
    }
    return picture;
}

} // namespace craterline::tiled
