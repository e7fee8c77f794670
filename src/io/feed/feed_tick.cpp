#include "io/feed/feed_tick.hpp"

#include "io/feed/feed_fields.hpp"
#include "io/feed/feed_marks.hpp"
#include "io/feed/feed_notes.hpp"

namespace craterline {
namespace {

using namespace feed_fields;

class TickReader {
public:
    explicit TickReader(const Setting& setting) : setting_(setting) {}

    TickReport read(const JsonValue& line) const {
        TickReport report;
        std::optional<Tick> tick;
        const auto each = [this](auto read_one) {
            return [this, read_one](const JsonValue& list) {
                return list_of(list, [&](const JsonValue& item) { return (this->*read_one)(item); });
            };
        };
        line.for_each_field([&](std::string_view key, const JsonValue& value) {
            const Field field{key, value};
            if (key == "stats") { read_feed_stats(value, setting_, report.stats); }
            return key == "stats" || field.is("tick", tick, whole_number(0, limits::last_tick)) ||
                   field.is("units", report.units, [&](const JsonValue& list) { return units(list, report.notes); }) ||
                   field.is("deaths", report.deaths,
                            [](const JsonValue& list) { return list_of(list, whole_number()); }) ||
                   field.is("creep", report.creep, each(&TickReader::creep_change)) ||
                   field.is("vision", report.vision, each(&TickReader::vision_change)) ||
                   field.is("effects", report.effects, each(&TickReader::effect)) ||
                   field.is("scars", report.scars,
                            [](const JsonValue& list) { return list_of(list, read_feed_scar); }) ||
                   field.is("shapes", report.shapes,
                            [](const JsonValue& list) { return list_of(list, read_feed_shape); }) ||
                   field.is("sprites", report.sprites, each(&TickReader::sprite));
        });
        line.require(tick.has_value(), "tick");
        report.tick = tick.value_or(0);
        return report;
    }

private:
    auto type() const {
        return [this](const JsonValue& name) -> const UnitTraits* {
            const std::string_view text = name.text();
            if (const UnitTraits* known = setting_.types->find(text)) { return known; }
            if (text.empty() || text.size() > limits::name_bytes) {
                name.refuse_as(fmt::format("a name of 1 to {} bytes", limits::name_bytes));
            } else if (setting_.types->is_full()) {
                name.refuse(fmt::format("is one more than the limit of {} types", limits::unit_types));
            } else {
                return &setting_.types->named(text);
            }
            return nullptr;
        };
    }

    auto owner() const {
        return [this](const JsonValue& value) {
            const std::int64_t id = value.integer();
            return id >= 0 && id < limits::players && setting_.player(static_cast<int>(id)) ? static_cast<PlayerId>(id)
                                                                                            : neutral;
        };
    }

    bool take_action(const JsonValue& name, UnitReport& unit) const {
        const std::string_view text = name.text();
        if (const auto own = std::ranges::find(action_names, text); own != action_names.end()) {
            unit.action = static_cast<Action>(own - action_names.begin());
            return true;
        }
        unit.clip = setting_.types->clip_named(text);
        if (unit.clip == nullptr) {
            name.refuse_as(fmt::format("one of {}, or one of at most {} names of clips, of 1 to {} printable bytes",
                                       join_text(action_names, ", "), limits::named_clips, limits::clip_name_bytes));
        }
        return true;
    }

    static bool take_note(std::string_view key, const JsonValue& value, std::vector<UnitNote>& notes) {
        if (key == "label") { read_feed_label(value, notes); }
        if (key == "info") { read_feed_info(value, notes); }
        return key == "label" || key == "info";
    }

    UnitReport unit(const JsonValue& object, std::vector<UnitNote>& notes) const {
        const std::size_t earlier_notes = notes.size();
        UnitReport unit;
        std::optional<UnitId> id;
        Place place;
        const auto sight = [](const JsonValue& value) {
            return round_to_int(std::min<double>(value.number(0, limits::map_coordinate), limits::sight));
        };
        const auto real = [](float least, float most) {
            return [=](const JsonValue& value) { return static_cast<float>(value.number(least, most)); };
        };
        object.for_each_field([&](std::string_view key, const JsonValue& value) {
            const Field field{key, value};
            return place.take(key, value) || field.is("id", id, whole_number()) ||
                   field.is("type", unit.type, type()) || field.is("owner", unit.owner, owner()) ||
                   field.is("heading", unit.heading, read_degrees) || (key == "action" && take_action(value, unit)) ||
                   field.is("health", unit.health, read_share) || field.is("seen_by", unit.seen_by, read_player_mask) ||
                   field.is("detected_by", unit.detected_by, read_player_mask) ||
                   field.is("shields", unit.shields, read_share) || field.is("progress", unit.progress, read_share) ||
                   field.is("turret_heading", unit.turret_heading, read_degrees) ||
                   field.is("flying", unit.flying, &JsonValue::flag) ||
                   field.is("cloaked", unit.cloaked, &JsonValue::flag) ||
                   field.is("burrowed", unit.burrowed, &JsonValue::flag) ||
                   field.is("hallucination", unit.hallucination, &JsonValue::flag) ||
                   field.is("jump", unit.jump, &JsonValue::flag) || field.is("sight", unit.sight, sight) ||
                   field.is("elevation", unit.elevation, whole_number(0, highest_elevation)) ||
                   field.is("z", unit.z, real(0, limits::height)) ||
                   field.is("scale", unit.scale, real(limits::least_scale, limits::most_scale)) ||
                   field.is("tint", unit.tint, &JsonValue::color) || field.is("target", unit.target, whole_number()) ||
                   field.is("energy", unit.energy, read_share) || take_note(key, value, notes);
        });
        object.require(id.has_value(), "id");
        object.require(unit.type != nullptr, "type");
        unit.id = id.value_or(0);
        unit.at = place.required_of(object);
        for (UnitNote& note : std::span(notes).subspan(earlier_notes)) { note.unit = unit.id; }
        return unit;
    }

    std::vector<UnitReport> units(const JsonValue& list, std::vector<UnitNote>& notes) const {
        notes.clear();
        std::vector<UnitReport> all = list_of(list, [&](const JsonValue& object) { return unit(object, notes); });
        if (!std::ranges::is_sorted(all, {}, &UnitReport::id)) { std::ranges::sort(all, {}, &UnitReport::id); }
        if (const auto twice = std::ranges::adjacent_find(all, {}, &UnitReport::id); twice != all.end()) {
            list.refuse(fmt::format("has the id {} twice", twice->id));
        }
        return all;
    }

    template <class ReadValue>
    TileChange tile_change(const JsonValue& list, std::string_view form, ReadValue read_value) const {
        TileChange change;
        const Size tiles = setting_.terrain->tiles();
        list.for_tuple(3, form, [&](std::size_t index, const JsonValue& value) {
            if (index == 0) { change.tile.x = static_cast<int>(value.integer(0, tiles.width - 1)); }
            if (index == 1) { change.tile.y = static_cast<int>(value.integer(0, tiles.height - 1)); }
            if (index == 2) { change.value = std::invoke(read_value, value); }
        });
        return change;
    }
    TileChange creep_change(const JsonValue& list) const {
        return tile_change(list, "[tile_x, tile_y, 0 or 1]", &JsonValue::flag);
    }
    TileChange vision_change(const JsonValue& list) const {
        return tile_change(list, "[tile_x, tile_y, [players]]", read_player_mask);
    }

    Effect effect(const JsonValue& object) const {
        Effect effect;
        Place place;
        object.for_each_field([&](std::string_view key, const JsonValue& value) {
            const Field field{key, value};
            return place.take(key, value) || field.is("type", effect.type, type()) ||
                   field.is("to", effect.to, pair_of) ||
                   field.is("ticks", effect.ticks, whole_number(0, limits::last_tick));
        });
        object.require(effect.type != nullptr, "type");
        effect.at = place.required_of(object);
        return effect;
    }

    static RawImage image(const JsonValue& object) {
        RawImage image{.id = -1};
        object.for_each_field([&](std::string_view key, const JsonValue& value) {
            const Field field{key, value};
            return field.is("id", image.id, whole_number(0, 65535)) ||
                   field.is("frame", image.frame, whole_number(0, 65535)) ||
                   field.is("flip", image.flip, &JsonValue::flag) ||
                   field.is("mode", image.mode, whole_number(0, 255)) ||
                   field.is("offset", image.offset, [](const JsonValue& list) { return pixel_at(pair_of(list)); });
        });
        object.require(image.id >= 0, "id");
        return image;
    }

    RawSprite sprite(const JsonValue& object) const {
        RawSprite sprite;
        Place place;
        object.for_each_field([&](std::string_view key, const JsonValue& value) {
            const Field field{key, value};
            return place.take(key, value) || field.is("unit", sprite.unit, whole_number()) ||
                   field.is("owner", sprite.owner, owner()) ||
                   field.is("elevation", sprite.elevation, whole_number(0, highest_elevation)) ||
                   field.is("turret", sprite.turret, &JsonValue::flag) ||
                   field.is("seen_by", sprite.seen_by, read_player_mask) ||
                   field.is("images", sprite.images,
                            [](const JsonValue& list) { return list_of(list, image, limits::images_in_a_sprite); });
        });
        sprite.at = place.required_of(object);
        return sprite;
    }

    const Setting& setting_;
};

} // namespace

TickReport read_feed_tick(const JsonValue& line, const Setting& setting) { return TickReader(setting).read(line); }

} // namespace craterline
