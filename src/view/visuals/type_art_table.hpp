#pragma once

#include "art/art_set.hpp"
#include "scene/unit_types.hpp"

namespace craterline {

// The art of each type of a game, found once. Games that take turns mostly number their types alike.
class TypeArtTable {
public:
    explicit TypeArtTable(ArtSet& art) : art_(art) {}

    ArtSet& art_set() const { return art_; }
    // Before each picture. What `of` gives stays where it is until the next call.
    void use(const std::shared_ptr<const UnitTypes>& types) {
        if (types_ != types) {
            types_ = types;
            ++turn_;
        }
        if (by_type_.size() < types_->size()) { by_type_.resize(types_->size()); }
    }
    void forget() { by_type_.clear(); }
    const TypeArt& of(const UnitTraits& type) { return entry_of(type).art; }

    // The effects of its staging, which it must have.
    struct Weapon {
        const TypeArt* shot = nullptr;
        const TypeArt* impact = nullptr;
    };
    Weapon weapon_of(const UnitTraits& type) {
        Entry& entry = entry_of(type);
        if (!entry.weapon.shot) {
            entry.weapon = {&art_.named(entry.art.staging->shot), &art_.named(entry.art.staging->impact)};
        }
        return entry.weapon;
    }

private:
    struct Entry {
        std::size_t turn = 0; // in which it was last found to be right
        TypeArt art;
        Weapon weapon;
        std::string name;
        Size size;
    };
    Entry& entry_of(const UnitTraits& type) {
        Entry& entry = by_type_[type.index];
        if (entry.turn == turn_) { return entry; }
        if (entry.name != type.name || entry.size != type.size) {
            entry = {0, art_.art_of(type.name, type.size), {}, type.name, type.size};
        }
        entry.turn = turn_;
        return entry;
    }

    ArtSet& art_;
    std::shared_ptr<const UnitTypes> types_;
    std::size_t turn_ = 0;
    std::vector<Entry> by_type_;
};

} // namespace craterline
