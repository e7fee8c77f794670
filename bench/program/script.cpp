#include "script.hpp"

#include "base/platform/os.hpp"
#include "rows.hpp"

namespace craterline::bench {
namespace fs = std::filesystem;

nlohmann::ordered_json results_of_script(const std::string& name, const std::vector<std::string>& arguments) {
    const fs::path build = os::executable_path().parent_path();
    const fs::path results = build / (name + ".json");
    std::vector<std::string> words{"PYTHONPATH=" + (build / "python").string(), CRATERLINE_PYTHON, "-B",
                                   (fs::path(CRATERLINE_SCRIPTS) / name).string()};
    words.insert(words.end(), arguments.begin(), arguments.end());
    words.push_back(results.string());
    must(must(os::Process::start(os::Process::find("env").value(), words))->finish());
    auto json = nlohmann::ordered_json::parse(as_text(must(os::read_file(results)).bytes));
    fs::remove(results);
    return json;
}

} // namespace craterline::bench
