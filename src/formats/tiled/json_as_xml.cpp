#include "formats/tiled/json_as_xml.hpp"

#include <istream>
#include <map>

#include <fmt/core.h>

#include "base/text.hpp"
#include "formats/text/json_reader.hpp"
#include "formats/text/plain_text.hpp"

namespace craterline::tiled {
namespace {

using Node = pugi::xml_node;

const char* element_in(const std::string& list) {
    constexpr std::array<std::pair<std::string_view, const char*>, 7> names{{{"layers", "layer"},
                                                                             {"chunks", "chunk"},
                                                                             {"tilesets", "tileset"},
                                                                             {"tiles", "tile"},
                                                                             {"objects", "object"},
                                                                             {"properties", "property"},
                                                                             {"animation", "frame"}}};
    const auto found = std::ranges::find_if(names, [&](const auto& name) { return name.first == list; });
    return found == names.end() ? list.c_str() : found->second;
}

Node add_part(Node node, const char* name) {
    Node part = node.append_child(name);
    part.append_copy(node.attribute(json_offset));
    return part;
}

void add_properties(Node owner, Node named_values) {
    Node properties = add_part(owner, "properties");
    for (const pugi::xml_attribute named : named_values.attributes()) {
        if (named.name() == std::string_view(json_offset)) { continue; }
        Node property = add_part(properties, "property");
        property.append_attribute("name") = named.name();
        property.append_attribute("value") = named.value();
    }
}

// Before Tiled 1.2, properties were an object by name, and a tileset's tiles and their properties objects by id.
void reshape_old_forms(Node node) {
    if (const Node old = node.child("properties"); !old.empty() && old.first_child().empty()) {
        add_properties(node, old);
        node.remove_child(old);
    }
    std::map<std::string, Node> tiles;
    const auto tile_with = [&](const std::string& id) {
        Node& tile = tiles[id];
        if (tile.empty()) { (tile = add_part(node, "tile")).append_attribute("id") = id.c_str(); }
        return tile;
    };
    for (const Node old : node.child("tiles").children()) {
        Node tile = tile_with(old.name());
        for (const pugi::xml_attribute attribute : old.attributes()) { tile.append_copy(attribute); }
        for (const Node part : old.children()) { tile.append_copy(part); }
    }
    for (const Node old : node.child("tileproperties").children()) { add_properties(tile_with(old.name()), old); }
}

// What JSON keeps in keys of the object, and XML in its name or in an element of its own.
void reshape(Node node, bool is_root) {
    const std::string_view type = node.attribute("type").value();
    if (is_root && type.empty()) {
        node.set_name(node.attribute("orientation").empty() ? "tileset" : "map");
    } else if (is_root || (node.name() == std::string_view("layer") && type != "tilelayer")) {
        node.set_name(node.attribute("type").value());
    }
    reshape_old_forms(node);
    if (node.name() == std::string_view("chunk")) {
        node.text() = node.child_value("data");
        return;
    }
    if (!node.child("chunk").empty()) {
        Node data = add_part(node, "data");
        for (Node chunk = node.child("chunk"); !chunk.empty();) {
            data.append_move(std::exchange(chunk, chunk.next_sibling("chunk")));
        }
    }
    if (Node data = node.child("data"); !data.empty()) {
        data.append_attribute("encoding") = node.attribute("encoding").as_string("csv");
        data.append_copy(node.attribute("compression"));
    }
    if (const pugi::xml_attribute source = node.attribute("image"); !source.empty()) {
        Node image = add_part(node, "image");
        image.append_attribute("source") = source.value();
        image.append_attribute("trans") = node.attribute("transparentcolor").value();
    }
}

class Converter {
public:
    explicit Converter(const JsonReader& json) : offsets_(json.object_offsets()) {}

    void add_object(Node parent, const char* name, simdjson::dom::object object, bool is_root = false) {
        Node node = parent.append_child(name);
        const std::size_t offset = offsets_[next_object_++];
        node.append_attribute(json_offset) = offset;
        bool has_data = false;
        for (const auto [key_text, value] : object) {
            const std::string key(key_text);
            if (value.is_object()) {
                add_object(node, key.c_str(), value.get_object().value_unsafe());
            } else if (key == "data" && !value.is_null()) {
                if (std::exchange(has_data, true) && !repeated_data) { repeated_data = offset; }
                const std::string data = value.is_array() ? add_list(node, key, value) : text_of(value);
                add_part(node, "data").text() = data.c_str();
            } else if (value.is_array()) {
                const bool has_element = key == "properties" || key == "animation";
                add_list(has_element ? add_part(node, key.c_str()) : node, excerpt(key), value);
            } else if (!value.is_null()) {
                node.append_attribute(key.c_str()) = text_of(value).c_str();
            }
        }
        reshape(node, is_root);
    }

    std::optional<std::size_t> repeated_data; // the offset of the first object that has `data` twice

private:
    static std::string text_of(simdjson::dom::element value) {
        if (value.is_string()) { return std::string(value.get_string().value_unsafe()); }
        if (value.is_bool()) { return value.get_bool().value_unsafe() ? "1" : "0"; }
        if (value.is_int64()) { return std::to_string(value.get_int64().value_unsafe()); }
        return fmt::format("{}", value.get_double().value_unsafe());
    }

    // Its objects become elements. The rest is given back as CSV.
    std::string add_list(Node parent, const std::string& key, simdjson::dom::element list) {
        std::string values;
        const simdjson::dom::array items = list.get_array().value_unsafe();
        for (const simdjson::dom::element item : items) {
            if (item.is_object()) {
                add_object(parent, element_in(key), item.get_object().value_unsafe());
            } else if (item.is_array()) {
                values += add_list(parent, key, item);
            } else if (!item.is_null()) {
                values.append(text_of(item)).push_back(',');
            }
        }
        return values;
    }

    const std::vector<std::size_t>& offsets_;
    std::size_t next_object_ = 0;
};

} // namespace

Result<void> json_as_xml(const std::string& file, std::string_view text, pugi::xml_document& xml) {
    JsonReader json(file, {});
    const JsonValue root = json.parse_text(text);
    root.expect(root.is_object(), "an object, in { }");
    if (json.error()) { return fail(*json.error()); }
    Converter converter(json);
    converter.add_object(xml.root(), "map", root.element().get_object().value_unsafe(), true);
    if (!converter.repeated_data) { return {}; }
    return fail(
        error_at_line(file, 1 + line_ends_in(text.substr(0, *converter.repeated_data)), "`data` is given twice"));
}

} // namespace craterline::tiled
