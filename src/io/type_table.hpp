#pragma once

#include "files/file_tree.hpp"
#include "scene/unit_types.hpp"

namespace craterline {

// Every `types/*.toml` of the data. A later layer's entry replaces an earlier one of the same name.
Result<std::shared_ptr<UnitTypes>> load_unit_types(const FileTree& data);

std::string starcraft_type_name(int id);

} // namespace craterline
