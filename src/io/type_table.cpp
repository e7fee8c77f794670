#include "io/type_table.hpp"

#include <ranges>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/platform/os.hpp"
#include "formats/text/toml_reader.hpp"

namespace craterline {
namespace {

UnitTraits traits_from(const TomlValue& entry) {
    entry.allow_only({"label", "size", "sight", "elevation", "is", "weight", "leaves"});
    UnitTraits traits{.name = entry.key(), .label = entry["label"].text(entry.key())};
    if (entry["size"].present()) {
        const std::vector<double> size = entry["size"].numbers(2, 1, limits::unit_side);
        traits.size = {round_to_int(size[0]), round_to_int(size[1])};
    }
    constexpr std::array<std::string_view, 7> flag_names{"building", "flyer",  "detector", "resource",
                                                         "spell",    "worker", "auxiliary"};
    const std::array flags{&traits.building, &traits.flyer,  &traits.detector, &traits.resource,
                           &traits.spell,    &traits.worker, &traits.auxiliary};
    for (const TomlValue& flag : entry["is"].items()) { *flags[flag.choice(flag_names)] = true; }
    traits.sight = entry["sight"].integer(0, limits::sight, traits.sight);
    traits.elevation =
        entry["elevation"].integer(0, highest_elevation, traits.flyer ? air_elevation : ground_elevation);
    traits.weight = entry["weight"].integer(0, limits::weight, 0);
    if (traits.building || traits.flyer) { traits.leaves = ScarKind::crater; }
    if (traits.resource || traits.spell) { traits.leaves.reset(); }
    if (entry["leaves"].present()) {
        constexpr std::array<std::string_view, 4> names{scar_names[0], scar_names[1], scar_names[2], "nothing"};
        const std::size_t chosen = entry["leaves"].choice(names);
        traits.leaves = names[chosen] == "nothing" ? std::nullopt : std::optional(static_cast<ScarKind>(chosen));
    }
    return traits;
}

} // namespace

Result<std::shared_ptr<UnitTypes>> load_unit_types(const FileTree& data) {
    auto types = std::make_shared<UnitTypes>();
    for (const std::filesystem::path& path : data.find_all_in("types", ".toml")) {
        CRL_TRY(const File file, os::read_file(path));
        const TomlValue root = TomlValue::parse(file);
        for (const TomlValue& entry : root.entries()) { types->define(traits_from(entry)); }
        if (root.error()) { return fail(*root.error()); }
    }
    // A model needs no entry there, and stands on its footprint. Its faults are left to whatever draws it.
    const std::vector<std::filesystem::path> models = data.find_all_in("models", ".toml");
    for (const std::filesystem::path& path : std::views::reverse(models)) {
        const std::string name = path.stem().string();
        if (types->find(name) != nullptr || name == "materials") { continue; }
        const TomlValue footprint = TomlValue::parse(os::read_file(path).value_or(File()))["footprint"];
        const std::vector<double> size = footprint.numbers(2, 1, limits::unit_side);
        if (!footprint.error()) { types->define({name, name, {round_to_int(size[0]), round_to_int(size[1])}}); }
    }
    return types;
}

std::string starcraft_type_name(int id) { return fmt::format("starcraft:{}", id); }

} // namespace craterline
