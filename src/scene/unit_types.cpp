#include "scene/unit_types.hpp"

#include "base/error.hpp"

namespace craterline {

std::shared_ptr<UnitTypes> UnitTypes::copy_of_types() const {
    auto copy = std::make_shared<UnitTypes>();
    copy->types_ = types_;
    copy->by_name_ = by_name_;
    return copy;
}

const UnitTraits& UnitTypes::define(UnitTraits traits) {
    const auto [entry, added] = by_name_.try_emplace(traits.name, types_.size());
    if (added) { types_.emplace_back(); }
    traits.index = entry->second;
    return types_[entry->second] = std::move(traits);
}

const UnitTraits* UnitTypes::find(std::string_view name) const {
    const auto entry = by_name_.find(name);
    return entry == by_name_.end() ? nullptr : &types_[entry->second];
}

const UnitTraits& UnitTypes::named(std::string_view name) {
    if (const UnitTraits* known = find(name)) { return *known; }
    ++made_by_name_;
    return define({.name = std::string(name), .label = std::string(name)});
}

const NamedClip* UnitTypes::clip_named(std::string_view name) {
    if (const auto known = clips_by_name_.find(name); known != clips_by_name_.end()) { return known->second; }
    if (name.empty() || name.size() > limits::clip_name_bytes || printable(name) != name ||
        clips_.size() == limits::named_clips) {
        return nullptr;
    }
    const NamedClip& added = clips_.emplace_back(NamedClip{std::string(name), clips_.size()});
    return clips_by_name_[added.name] = &added;
}

bool UnitTypes::admits_stat(std::string_view name) {
    if (std::ranges::find(stat_names_, name) != stat_names_.end()) { return true; }
    if (stat_names_.size() == limits::stat_names) { return false; }
    stat_names_.emplace_back(name);
    return true;
}

} // namespace craterline
