#pragma once

#include "io/input.hpp"

namespace craterline {

// Waits for the header. A map that it names is looked for from `folder`, and then in the data.
Result<Input> open_feed(os::InputStream stream, const std::filesystem::path& folder, const FileTree& data,
                        const Warn& warn);

} // namespace craterline
