#include <craterline/craterline.hpp>

#include "base/platform/os.hpp"
#include "rows.hpp"
#include "scenes/battle.hpp"
#include "script.hpp"

namespace craterline::bench {
namespace fs = std::filesystem;
namespace {

constexpr int tiles = 128;
constexpr int rounds = 5;

crl::Game game_on_grass() {
    const std::vector<std::uint8_t> ground(std::size_t{tiles} * tiles, CRL_GRASS);
    const std::vector<crl_player> players{{.id = 0}, {.id = 1}};
    return {crl::Art(), crl_setup{.size = sizeof(crl_setup),
                                  .tiles = ground.data(),
                                  .width = tiles,
                                  .height = tiles,
                                  .players = crl::array_of(players)}};
}

std::vector<crl_unit> units_of(const Snapshot& seen, crl::Game& game) {
    std::vector<crl_unit> units;
    for (const SeenUnit& from : seen.units) {
        crl_unit& unit = units.emplace_back(
            crl_make_unit(from.id, game.type(from.type->name), from.owner, from.stance.at.x, from.stance.at.y));
        unit.heading = from.stance.heading;
        unit.turret_heading = from.stance.turret_heading;
        unit.action = static_cast<std::int32_t>(from.action);
    }
    return units;
}

} // namespace

// The battle's units through the C interface, from here and from Python in turn. Each submits a frame and draws RGB.
void time_python(const FileTree& data, const Report& report) {
    const scenes::Battle battle = must(scenes::Battle::create(data, usual_size, Zoom()));
    const MapPosition centre = battle.camera(scenes::Battle::frames / 2).centre();
    const fs::path recording = os::executable_path().parent_path() / "python-scene.crec";
    crl::Game game = game_on_grass();
    std::vector<std::vector<crl_unit>> frames;
    game.record(recording.string());
    for (int tick = 0; tick < scenes::Battle::frames; ++tick) {
        game.submit(tick, frames.emplace_back(units_of(battle.snapshot(tick), game)));
    }
    game.end_recording();

    ByteBuffer pixels(usual_size.area() * 3);
    const auto run = [&](int tick) {
        game.submit(tick, frames[tick]);
        game.draw(crl_make_view(usual_size.width, usual_size.height, centre.x, centre.y),
                  crl::image_of(pixels.data(), usual_size.width, usual_size.height, std::size_t{3} * usual_size.width,
                                CRL_RGB));
    };
    const auto rewind = [&](int tick) {
        if (tick == 0) { game.reset(); }
    };
    std::map<std::string, std::vector<double>> times;
    for (int round = 0; round < rounds; ++round) {
        times["cpp"].push_back(race({{"cpp", run, rewind}}, scenes::Battle::frames, Cache::warm).front().second);
        const auto figures = results_of_script(
            "python_frames.py", {recording.string(), std::to_string(centre.x), std::to_string(centre.y)});
        for (const auto& figure : figures.items()) { times[figure.key()].push_back(figure.value()); }
    }
    fs::remove(recording);

    report({"python",
            usual_size,
            1,
            Cache::warm,
            1,
            {{"cpp", median(times["cpp"])},
             {"python_arrays", median(times["arrays"])},
             {"python_dicts", median(times["dicts"])}}});
    for (const int side : {84, 256}) {
        const double ms = median(times[std::to_string(side)]);
        report({"python",
                {side, side},
                side / 640.0,
                Cache::warm,
                1,
                {{"python_arrays", ms}},
                {{"frames_a_second", std::round(1000 / ms)}}});
    }
}

} // namespace craterline::bench
