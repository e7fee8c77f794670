#include "view/first_person/sky.hpp"

#include "formats/text/toml_reader.hpp"

namespace craterline {

Result<solid::Atmosphere> read_atmosphere(Mood mood, const FileTree& data) {
    constexpr Pixel usual_sun = 0xFFF0DA;
    CRL_TRY(const File file, data.read("ground/skies.toml"));
    const TomlValue root = TomlValue::parse(file);
    const TomlValue entry = root[mood_names[static_cast<std::size_t>(mood)]];
    entry.allow_only({"zenith", "haze", "cloud", "hills", "cover", "stars", "sun"});
    const vec3 haze = solid::color_in(entry["haze"].color());
    const vec3 sun = solid::color_in(entry["sun"].color(usual_sun));
    const solid::Atmosphere air{.zenith = solid::color_in(entry["zenith"].color()),
                                .haze = haze,
                                .cloud = solid::color_in(entry["cloud"].color()),
                                .hills = solid::color_in(entry["hills"].color()),
                                .cover = static_cast<float>(entry["cover"].number(0, 1, 0)),
                                .stars = static_cast<float>(entry["stars"].number(0, 1, 0)),
                                .sunlight = sun * sun * 1.25F,
                                .skylight = vec3(0.27F, 0.3F, 0.37F) + haze * haze * 0.28F,
                                .bounce = {0.26F, 0.23F, 0.19F}};
    return root.error() ? fail(*root.error()) : Result<solid::Atmosphere>(air);
}

void set_time(solid::Atmosphere& air, double ticks) {
    const auto moved = [&](double east, double south) {
        return vec2(std::fmod(ticks * east, 1), std::fmod(ticks * south, 1));
    };
    air.wind = moved(6e-5, 2e-5);
    air.ripples = moved(7e-4, 4e-4);
}

} // namespace craterline
