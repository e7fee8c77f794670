#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scene/scar.hpp"

namespace craterline {

constexpr int burrowed_elevation = 1;
constexpr int ground_elevation = 4; // up to here, units are drawn from north to south
constexpr int air_elevation = 18;
constexpr int highest_elevation = 255;

// What fog, scars and drawing order need to know of a type. None of it comes from the art, so that changing the art
// never changes who saw what.
struct UnitTraits {
    std::string name;  // as a feed gives it, and as the art set knows it
    std::string label; // for people
    Size size{24, 24}; // map pixels of ground
    int sight = 224;   // map pixels
    int elevation = ground_elevation;
    bool building = false; // remembered under fog
    bool flyer = false;
    bool detector = false;
    bool resource = false;
    int weight = 0;                                  // tonnes on the feet of what leaves footprints
    std::optional<ScarKind> leaves = ScarKind::burn; // when it dies
    bool spell = false;                              // an area and no body: not on the minimap, and not shot at
    bool worker = false;
    bool auxiliary = false; // an egg, a mine or the like, which is no part of an army
    std::size_t index = 0;  // in its table

    friend bool operator==(const UnitTraits&, const UnitTraits&) = default;
};

// A clip of a unit's art that a simulation names as its action.
struct NamedClip {
    std::string name;
    std::size_t index = 0; // in its table
};
// What workers play as they bring back their load. Art need not have them.
constexpr std::array<std::string_view, 2> carrying_clips{"carry_ore", "carry_gas"};

// The types of one game, effects included, and the clips that it names. It only grows, and its entries never move.
class UnitTypes {
public:
    UnitTypes() = default;
    UnitTypes(const UnitTypes&) = delete;
    UnitTypes& operator=(const UnitTypes&) = delete;

    // The same types under the same numbers, for another game.
    std::shared_ptr<UnitTypes> copy_of_types() const;
    // Replaces a type of the same name.
    const UnitTraits& define(UnitTraits traits);
    const UnitTraits* find(std::string_view name) const;
    // A name that was never defined gets the default traits.
    const UnitTraits& named(std::string_view name);
    // Whether `named` has made as many types as a game may have, beyond those of the data.
    bool is_full() const { return made_by_name_ >= limits::unit_types; }

    // Null past the limits on their number and length, and for a name that is empty or cannot be printed.
    const NamedClip* clip_named(std::string_view name);
    const std::deque<NamedClip>& clips() const { return clips_; }

    // False for one more than the limit of different names.
    bool admits_stat(std::string_view name);

    std::size_t size() const { return types_.size(); }
    const UnitTraits& operator[](std::size_t index) const { return types_[index]; }

private:
    std::deque<UnitTraits> types_;
    std::map<std::string, std::size_t, std::less<>> by_name_;
    std::size_t made_by_name_ = 0;
    std::deque<NamedClip> clips_;
    std::map<std::string_view, const NamedClip*> clips_by_name_;
    std::vector<std::string> stat_names_;
};

} // namespace craterline
