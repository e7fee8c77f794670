#include "io/feed/feed_marks.hpp"

#include "base/text.hpp"
#include "io/feed/feed_fields.hpp"

namespace craterline {
namespace {

using namespace feed_fields;

void read_corners(const JsonValue& list, Shape& shape) {
    const std::array parts{&shape.at.x, &shape.at.y, &shape.to.x, &shape.to.y};
    list.for_tuple(parts.size(), "[x, y, x2, y2]",
                   [&](std::size_t index, const JsonValue& value) { *parts[index] = read_coordinate(value); });
}

void read_circle(const JsonValue& list, Shape& shape) {
    const std::array parts{&shape.at.x, &shape.at.y, &shape.radius};
    list.for_tuple(parts.size(), "[x, y, radius]", [&](std::size_t index, const JsonValue& value) {
        *parts[index] =
            index < 2 ? read_coordinate(value) : static_cast<float>(value.number(0, limits::map_coordinate));
    });
}

void read_text(const JsonValue& text, Shape& shape) {
    shape.text = text.text();
    if (shape.text.size() > limits::shape_text_bytes) {
        text.refuse(fmt::format("is longer than the limit of {} bytes", limits::shape_text_bytes));
    }
}

} // namespace

Scar read_feed_scar(const JsonValue& object) {
    Scar scar;
    std::optional<ScarKind> kind;
    Place place;
    const auto radius = [](const JsonValue& value) {
        return std::max(round_to_int(value.number(0, limits::scar_radius)), 1);
    };
    const auto heading = [](const JsonValue& value) { return round_to_int(read_degrees(value)) % 360; };
    object.for_each_field([&](std::string_view key, const JsonValue& value) {
        const Field field{key, value};
        return place.take(key, value) || field.is("kind", kind, one_of<ScarKind>(scar_names)) ||
               field.is("radius", scar.radius, radius) || field.is("heading", scar.heading, heading);
    });
    object.require(kind.has_value(), "kind");
    scar.kind = kind.value_or(scar.kind);
    scar.at = pixel_at(place.required_of(object));
    return scar;
}

Shape read_feed_shape(const JsonValue& object) {
    // By ShapeKind.
    constexpr std::array<std::string_view, 4> keys{"line", "box", "circle", "text"};
    constexpr std::array readers{read_corners, read_corners, read_circle, read_text};
    Shape shape;
    std::optional<MapPosition> text_at;
    int kinds = 0;
    object.for_each_field([&](std::string_view key, const JsonValue& value) {
        if (const std::size_t kind = std::ranges::find(keys, key) - keys.begin(); kind < keys.size()) {
            ++kinds;
            shape.kind = static_cast<ShapeKind>(kind);
            readers[kind](value, shape);
            return true;
        }
        const Field field{key, value};
        return field.is("at", text_at, pair_of) || field.is("color", shape.color, &JsonValue::color) ||
               field.is("player", shape.player, whole_number(0, limits::players - 1));
    });
    if (kinds != 1) { object.refuse(fmt::format("must have exactly one of {}", join_text(keys, ", "))); }
    if (shape.kind == ShapeKind::text) {
        object.require(text_at.has_value(), "at");
        shape.at = text_at.value_or(shape.at);
    }
    return shape;
}

} // namespace craterline
