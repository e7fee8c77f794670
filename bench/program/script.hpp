#pragma once

#include <nlohmann/json.hpp>

#include "timing.hpp"

namespace craterline::bench {

// Runs a Python script of `bench`, which can import the built package. It writes JSON to one more argument.
nlohmann::ordered_json results_of_script(const std::string& name, const std::vector<std::string>& arguments);
Figures figures_in(const nlohmann::ordered_json& object);

} // namespace craterline::bench
