#pragma once

#include "art/art_set.hpp"
#include "scene/unit_types.hpp"

namespace craterline {

// The look of each type of a game, found once.
class TypeArtTable {
public:
    explicit TypeArtTable(ArtSet& art) : art_(art) {}

    ArtSet& art() const { return art_; }

    // Before each picture. Looks stay where they are until the next call.
    void use(const std::shared_ptr<const UnitTypes>& types) {
        if (types_ != types) { looks_.clear(); }
        types_ = types;
        looks_.resize(types_->size());
    }

    const TypeArt& of(const UnitTraits& type) {
        std::optional<TypeArt>& look = looks_[type.index];
        if (!look) { look = art_.look(type.name, type.size); }
        return *look;
    }

private:
    ArtSet& art_;
    std::shared_ptr<const UnitTypes> types_;
    std::vector<std::optional<TypeArt>> looks_;
};

} // namespace craterline
