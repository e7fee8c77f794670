#include "base/platform/os.hpp"
#include "rows.hpp"
#include "scenes/battle.hpp"
#include "script.hpp"
#include "submitted_battle.hpp"

namespace craterline::bench {
namespace fs = std::filesystem;
namespace {

constexpr int rounds = 5;

} // namespace

// The battle's units through the C interface, from here and from Python in turn. Each submits a frame and draws RGB.
void time_python(const FileTree& data, const Report& report) {
    const scenes::Battle battle = must(scenes::Battle::create(data, usual_size, Zoom()));
    const MapPosition centre = battle.camera(scenes::Battle::frames / 2).centre();
    const fs::path recording = os::executable_path().parent_path() / "python-scene.crec";
    SubmittedBattle submitted(battle);
    submitted.record(recording.string());
    std::map<std::string, std::vector<double>> times;
    for (int round = 0; round < rounds; ++round) {
        times["cpp"].push_back(race({submitted.contender()}, scenes::Battle::frames, Cache::warm).front().second);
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
}

void time_for_learners(const std::string& scene, const Report& report) {
    const auto figures_of = [](const nlohmann::ordered_json& object) {
        Figures figures;
        for (const auto& figure : object.items()) { figures.emplace_back(figure.key(), figure.value()); }
        return figures;
    };
    for (const auto& row : results_of_script("for_learners.py", {scene})) {
        report({row[0], scene == "planes" ? usual_size : Size{84, 84}, 1, Cache::warm, row[1], figures_of(row[2]),
                figures_of(row[3])});
    }
}

} // namespace craterline::bench
