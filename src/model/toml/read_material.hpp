#pragma once

#include <map>

#include "formats/text/toml_reader.hpp"
#include "model/model.hpp"

namespace craterline::models {

class MaterialSet {
public:
    // Each entry of the table adds a material, or replaces the one of its name.
    void read(const TomlValue& table);
    // Refuses `where` if there is no such material.
    std::shared_ptr<const Material> find(const std::string& name, const TomlValue& where) const;

private:
    std::map<std::string, std::shared_ptr<const Material>> materials_;
};

} // namespace craterline::models
