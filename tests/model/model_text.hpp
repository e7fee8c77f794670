#pragma once

#include "model/model_files.hpp"

namespace craterline::test {

// `text` as m.toml, after a first line that gives a footprint.
inline models::ModelFiles model_files_of(std::string_view text) {
    constexpr std::string_view library = R"(
        plain = { color = "#808080" }
        scaffold = { like = "plain" }
        team = { color = "#d0d0d0", team = 1, gloss = 0 }
        lamp = { color = "#ff0000", glow = 2, shadow = false })";
    const std::string whole = "footprint = [16, 12]\n" + std::string(text);
    return {File::holding("m.toml", {whole.begin(), whole.end()}), {}, {{"materials.toml", bytes_of(library)}}};
}

inline Result<models::Model> model_from(std::string_view text) { return models::read_model(model_files_of(text)); }

} // namespace craterline::test
