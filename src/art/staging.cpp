#include "art/staging.hpp"

#include <array>

namespace craterline {

Staging staging_from(const TomlValue& entry) {
    entry.allow_only(
        {"shot", "impact", "death", "wounds", "muzzle", "range", "speed", "delay", "every", "spacing", "targets"});
    const auto number = [&](std::string_view key, double least, double most, float usual) {
        return static_cast<float>(entry[key].number(least, most, usual));
    };
    Staging staging{entry["shot"].text(""), entry["impact"].text(""), entry["death"].text(""),
                    entry["wounds"].text("")};
    if (entry["muzzle"].present()) {
        const std::vector<double> muzzle = entry["muzzle"].numbers(2, -200, 200);
        staging.muzzle_ahead = static_cast<float>(muzzle[0]);
        staging.muzzle_height = static_cast<float>(muzzle[1]);
    }
    staging.range = number("range", 1, 1024, staging.range);
    staging.speed = number("speed", 1, 1024, staging.speed);
    staging.delay = number("delay", 0, 1024, staging.delay);
    if (entry["every"].present()) { staging.every = number("every", 6, 1024, 0); }
    if (entry["spacing"].present()) { staging.spacing = number("spacing", 2, 1024, 0); }
    constexpr std::array<std::string_view, 3> target_names{"all", "ground", "air"};
    staging.targets = static_cast<Targets>(entry["targets"].choice(target_names, 0));
    return staging;
}

} // namespace craterline
