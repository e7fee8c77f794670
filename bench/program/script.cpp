#include "script.hpp"

#include "base/platform/os.hpp"
#include "rows.hpp"

namespace craterline::bench {
namespace fs = std::filesystem;

nlohmann::ordered_json results_of_script(const std::string& name, const std::vector<std::string>& arguments) {
    const fs::path build = os::executable_path().parent_path();
    const fs::path results = build / (name + ".json");
    const fs::path scripts = CRATERLINE_SCRIPTS;
    std::vector<std::string> words{"PYTHONPATH=" + (build / "python").string(), CRATERLINE_PYTHON, "-B"};
    if (name.ends_with(".js")) { words = {(scripts / "../tools/web/with_tools.sh").string(), "node"}; }
    words.push_back((scripts / name).string());
    words.insert(words.end(), arguments.begin(), arguments.end());
    words.push_back(results.string());
    must(must(os::Process::start(os::Process::find("env").value(), words))->finish());
    auto json = nlohmann::ordered_json::parse(as_text(must(os::read_file(results)).bytes));
    fs::remove(results);
    return json;
}

Figures figures_in(const nlohmann::ordered_json& object) {
    Figures figures;
    for (const auto& figure : object.items()) { figures.emplace_back(figure.key(), figure.value()); }
    return figures;
}

} // namespace craterline::bench
