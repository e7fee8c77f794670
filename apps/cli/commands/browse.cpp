#include "base/platform/program.hpp"
#include "cli/common.hpp"
#include "commands.hpp"

namespace craterline {

Result<int> browse_command(const Options& options) {
    const std::filesystem::path command = os::executable_path();
    std::filesystem::path browser = command.parent_path() / "craterline-browse";
    browser += command.extension();
    if (std::error_code ignored; !std::filesystem::exists(browser, ignored)) {
        return fail(error_in(browser.string(), "the browser is missing; build with CRATERLINE_BROWSER on"));
    }
    std::vector<std::string> arguments{options.inputs.empty() ? "" : options.inputs.front()};
    arguments.insert(arguments.end(), options.data_folders.begin(), options.data_folders.end());
    return fail(os::exec(browser, arguments));
}

} // namespace craterline
