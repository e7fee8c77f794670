#pragma once

#include "art/art_set.hpp"
#include "scene/unit_types.hpp"

namespace craterline {

// The art of each type of a game, found once.
class TypeArtTable {
public:
    explicit TypeArtTable(ArtSet& art) : art_(art) {}

    ArtSet& art_set() const { return art_; }
    // Before each picture. What `of` gives stays where it is until the next call.
    void use(const std::shared_ptr<const UnitTypes>& types) {
        if (types_ != types) { by_type_.clear(); }
        types_ = types;
        by_type_.resize(types_->size());
    }
    void forget() { types_.reset(); }
    const TypeArt& of(const UnitTraits& type) {
        std::optional<TypeArt>& art = by_type_[type.index];
        if (!art) { art = art_.art_of(type.name, type.size); }
        return *art;
    }

private:
    ArtSet& art_;
    std::shared_ptr<const UnitTypes> types_;
    std::vector<std::optional<TypeArt>> by_type_;
};

} // namespace craterline
