#include "formats/tiled/json_as_xml.hpp"

#include <istream>
#include <map>
#include <sstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace craterline::tiled {
namespace {

using Node = pugi::xml_node;

constexpr std::size_t deepest = 4'096;

const char* element_in(const std::string& list) {
    constexpr std::array<std::pair<std::string_view, const char*>, 7> names{{{"layers", "layer"},
                                                                             {"chunks", "chunk"},
                                                                             {"tilesets", "tileset"},
                                                                             {"tiles", "tile"},
                                                                             {"objects", "object"},
                                                                             {"properties", "property"},
                                                                             {"animation", "frame"}}};
    const auto* const found = std::ranges::find_if(names, [&](const auto& name) { return name.first == list; });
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

class Converter final : public nlohmann::json::json_sax_t {
public:
    Converter(std::istream& in, pugi::xml_document& xml) : in_(in), open_{{xml.root(), "map"}} {}

    bool null() override { return true; }
    bool boolean(bool value) override { return add(value ? "1" : "0"); }
    bool number_integer(number_integer_t value) override { return add(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(std::to_string(value)); }
    bool number_float(number_float_t /*value*/, const string_t& written) override {
        std::string text = written;
        std::ranges::replace(text, ',', '.'); // the parser writes the locale's point
        return add(text);
    }
    bool string(string_t& value) override { return add(value); }
    bool binary(binary_t& /*value*/) override { return true; }

    bool key(string_t& name) override {
        open_.back().key = name;
        return true;
    }

    bool start_object(std::size_t /*count*/) override {
        Open& outer = open_.back();
        Node node = outer.node.append_child(outer.is_list ? element_in(outer.key) : outer.key.c_str());
        node.append_attribute(json_offset) = offset();
        return enter({node});
    }
    bool end_object() override {
        reshape(open_.back().node, open_.size() == 2);
        open_.pop_back();
        return true;
    }

    bool start_array(std::size_t /*count*/) override {
        Open list{open_.back().node, excerpt(open_.back().key), true};
        if (!open_.back().is_list && (list.key == "properties" || list.key == "animation")) {
            list.node = add_part(list.node, list.key.c_str());
        }
        return enter(std::move(list));
    }
    bool end_array() override {
        const std::string numbers = std::move(open_.back().numbers);
        const bool is_data = open_.back().key == "data";
        open_.pop_back();
        return !is_data || add(numbers);
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        std::string_view cause = error.what();
        cause = cause.substr(0, cause.find("; last read"));
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash == std::string_view::npos ? cause.find(' ') + 1 : dash + 3);
        fault = {position - 1, "not valid JSON: " + std::string(cause.substr(0, 100))};
        return false;
    }

    std::optional<JsonFault> fault;

private:
    struct Open {
        Node node;
        std::string key;
        bool is_list = false;
        bool has_data = false;
        std::string numbers; // of a list, as CSV
    };

    unsigned long long offset() const {
        return in_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in) - std::streampos(1);
    }
    bool refuse(std::string cause) {
        fault = {static_cast<std::size_t>(offset()), std::move(cause)};
        return false;
    }
    bool enter(Open open) {
        open_.push_back(std::move(open));
        return open_.size() <= deepest ||
               refuse(fmt::format("the JSON is nested too deeply, past the limit of {}", deepest));
    }
    bool add(const std::string& value) {
        Open& open = open_.back();
        if (open.is_list) {
            open.numbers.append(value).push_back(',');
        } else if (open.key == "data") {
            if (std::exchange(open.has_data, true)) { return refuse("`data` is given twice"); }
            add_part(open.node, "data").text() = value.c_str();
        } else {
            open.node.append_attribute(open.key.c_str()) = value.c_str();
        }
        return true;
    }

    std::istream& in_;
    std::vector<Open> open_;
};

} // namespace

std::optional<JsonFault> json_as_xml(std::string_view json, pugi::xml_document& xml) {
    std::istringstream in{std::string(json)}; // a stream can tell how far the parser has come
    Converter converter(in, xml);
    nlohmann::json::sax_parse(in, static_cast<nlohmann::json::json_sax_t*>(&converter));
    return converter.fault;
}

} // namespace craterline::tiled
