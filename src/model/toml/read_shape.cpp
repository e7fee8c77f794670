#include "model/toml/read_shape.hpp"

#include <glm/matrix.hpp>

#include "model/toml/read_values.hpp"

namespace craterline::models {
namespace {

constexpr std::array<std::string_view, 8> form_names{"box", "cyl", "ball", "dome", "cone", "limb", "torus", "plate"};
constexpr double thinnest = 0.05;
constexpr std::size_t most_points = 64;

Form read_form(const TomlValue& part) {
    const auto given = [&](std::string_view name) { return part[name].present(); };
    if (std::ranges::count_if(form_names, given) != 1) {
        part.refuse("needs one shape in each part: box, cyl, ball, dome, cone, limb, torus or plate");
        return Form::box;
    }
    return static_cast<Form>(std::ranges::find_if(form_names, given) - form_names.begin());
}

// The section's axes are the other two, in the order x, y, z.
mat3 read_axis(const TomlValue& value) {
    constexpr std::array<std::string_view, 6> names{"x", "y", "z", "-x", "-y", "-z"};
    const std::size_t choice = value.choice(names, 2);
    const int axis = static_cast<int>(choice % 3);
    const mat3 unit(1);
    return {unit[axis == 0 ? 1 : 0], unit[axis == 2 ? 1 : 2], unit[axis] * (choice < 3 ? 1.0F : -1.0F)};
}

// The section's first axis lies as near to x as it can, and its second points up rather than down.
mat3 axes_along(vec3 along) {
    const vec3 side = std::abs(along.x) > 0.9F ? vec3(0, 1, 0) : vec3(1, 0, 0);
    const vec3 first = normalize(side - along * dot(side, along));
    const vec3 second = cross(along, first);
    return {first, second.z + 0.01F * second.y < 0 ? -second : second, along};
}

vec3 read_size(const TomlValue& value, const mat3& axes) {
    if (value.is_list() && value.items().size() != 2) {
        const auto size = value.numbers(3, thinnest, longest_length);
        return abs(vec3(size[0], size[1], size[2]) * axes);
    }
    const vec2 size = read_vec2(value, thinnest, longest_length, vec2(1));
    return {size.x, size.x, size.y};
}

std::vector<vec2> read_points(const TomlValue& list, std::size_t fewest, double least, double most) {
    std::vector<vec2> points;
    for (const TomlValue& item : list.items()) {
        const auto point = item.numbers(2, least, most);
        points.emplace_back(point[0], point[1]);
    }
    if (points.size() < fewest || points.size() > most_points) {
        list.refuse("must list from " + std::to_string(fewest) + " to " + std::to_string(most_points) + " points");
        return {{1, 0}, {1, 1}, {0, 1}};
    }
    return points;
}

// Returns the centre, which the outline is moved off.
vec2 read_plate(const TomlValue& part, Shape& shape) {
    shape.outline = read_points(part["plate"], 3, -longest_length, longest_length);
    vec2 centre(0);
    for (const vec2 point : shape.outline) { centre += point / static_cast<float>(shape.outline.size()); }
    vec2 reach(thinnest);
    for (vec2& point : shape.outline) {
        point -= centre;
        reach = max(reach, abs(point));
    }
    std::size_t anticlockwise = 0;
    std::size_t clockwise = 0;
    vec2 previous = shape.outline.back();
    for (const vec2 point : shape.outline) {
        anticlockwise += previous.x * point.y > previous.y * point.x ? 1 : 0;
        clockwise += previous.x * point.y < previous.y * point.x ? 1 : 0;
        previous = point;
    }
    if (clockwise == shape.outline.size()) {
        std::ranges::reverse(shape.outline);
    } else if (anticlockwise != shape.outline.size()) {
        part["plate"].refuse("has a side that cannot be seen from the mean of its corners; make it two plates");
    }
    shape.size = {reach * 2.0F, read_number(part["thick"], thinnest, longest_length, 1)};
    return centre;
}

void read_details(const TomlValue& part, Shape& shape) {
    shape.taper = read_vec2(part["taper"], 0, 8, vec2(shape.form == Form::cone ? 0 : 1));
    shape.lean = read_vec2(part["lean"], -longest_length, longest_length);
    shape.square = read_vec2(part["square"], 0, 1);
    shape.wall = read_number(part["wall"], thinnest, longest_length, 0);
    shape.sides = part["sides"].integer(3, 32, 0);
    shape.lumpy = read_number(part["lumpy"], 0, 32, 0);
    shape.flat = part["flat"].flag(false);
    const float narrowest = std::min({shape.size.x, shape.size.y, shape.size.z});
    shape.bevel = read_number(part["bevel"], 0, 64, shape.flat ? 0 : std::clamp(0.12F * narrowest, 0.2F, 0.55F));
    if (part["profile"].present()) { shape.profile = read_points(part["profile"], 2, 0, 2); }
    if (shape.form == Form::torus && 2 * shape.size.z > std::min(shape.size.x, shape.size.y)) {
        part["torus"].refuse("must be at least twice as wide as it is thick");
    }
}

} // namespace

PlacedShape read_shape(const TomlValue& part) {
    Shape shape{.form = read_form(part)};
    const TomlValue size = part[form_names[static_cast<std::size_t>(shape.form)]];
    mat3 axes = read_axis(part["axis"]);
    vec3 anchor = read_vec3(part["at"]);
    vec3 centre = anchor;
    if (shape.form == Form::plate) {
        anchor = centre += axes * vec3(read_plate(part, shape), 0);
    } else if (part["from"].present() || part["to"].present()) {
        if (part["at"].present() || !part["from"].present() || !part["to"].present()) {
            part.refuse(R"(needs either "at", or both "from" and "to")");
        }
        anchor = read_vec3(part["from"]);
        const vec3 span = read_vec3(part["to"]) - anchor;
        if (length(span) < thinnest) { part["to"].refuse(R"(must differ from "from")"); }
        axes = axes_along(unit_or(span, {0, 0, 1}));
        centre = anchor + span / 2.0F;
        shape.size = {read_vec2(size, thinnest, longest_length, vec2(1)), length(span)};
    } else {
        shape.size = read_size(size, axes);
    }
    read_details(part, shape);
    shape.bend = read_vec3(part["bend"]) * axes;
    const mat4 turn = about(anchor, rotation(read_vec3(part["turn"])));
    return {shape, turn * translation(centre) * mat4(axes), anchor};
}

} // namespace craterline::models
