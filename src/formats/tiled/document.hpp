#pragma once

#include <pugixml.hpp>

#include "formats/tiled/map.hpp"

namespace craterline::tiled {

using Node = pugi::xml_node;

// A map, tileset or template as Tiled's XML, whichever way it was saved. Its first fault sticks, and a value that is
// refused reads as one within the range asked for.
class Document {
public:
    // `path` leads to it from the map's folder.
    Document(const File& file, std::string_view path);

    // Refuses any other.
    Node root(std::string_view name);
    const std::optional<Error>& error() const { return error_; }
    void refuse(Error error);
    void refuse(Node node, std::string cause) { refuse(origin_of(node).error(std::move(cause))); }
    std::size_t line_of(Node node) const;
    Origin origin_of(Node node) const { return {name_, line_of(node)}; }

    // Without `otherwise`, the attribute is needed.
    double number(Node node, const char* name, double least, double most, std::optional<double> otherwise = {});
    std::int64_t integer(Node node, const char* name, double least, double most, std::optional<double> otherwise = {});
    // Straight.
    std::optional<Pixel> color(Node node, const char* name);
    std::string path(Node node, const char* name) const;
    Properties properties(Node node) const;
    std::optional<Picture> picture(Node node);

private:
    void parse(std::string_view text, pugi::xml_encoding encoding);
    std::size_t line_at(std::size_t offset) const;

    std::string name_, folder_;
    std::vector<std::uint32_t> line_starts_;
    pugi::xml_document xml_;
    std::optional<Error> error_;
};

std::optional<ByteBuffer> from_base64(std::string_view text);

inline std::string_view text_of(Node node, const char* name) { return node.attribute(name).value(); }

} // namespace craterline::tiled
