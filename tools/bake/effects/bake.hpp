#pragma once

#include <vector>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "base/image.hpp"

namespace craterline::effects {

struct Baked {
    std::vector<File> files; // named as in the art folder
    Image sheet;             // for the artist to look at; empty unless asked for
};

// A source named `NAME.dds.toml` gives the texture `NAME.dds`. Any other `NAME.toml` gives `NAME.anim`,
// `NAME_light.anim` and the `NAME.toml` that plays them.
Result<Baked> bake(const File& source, bool with_sheet = false);

} // namespace craterline::effects
