#pragma once

#include "files/file_tree.hpp"
#include "game/sim/rules.hpp"

namespace craterline {

// `rules.toml` of the data, with the sizes and sight of its `types`.
Result<std::shared_ptr<const sim::Rules>> load_rules(const FileTree& data);

} // namespace craterline
