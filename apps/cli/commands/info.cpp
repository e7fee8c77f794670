#include <fmt/core.h>

#include "cli/common.hpp"
#include "cli/describe.hpp"
#include "cli/layouts.hpp"
#include "commands.hpp"

namespace craterline {
namespace {

std::string on_one_line(const Json& value) {
    if (value.is_string()) { return printable(value.get<std::string>()); }
    if (!value.is_object()) { return as_json(value); }
    std::string line;
    for (const auto& field : value.items()) {
        line += fmt::format("{}{} {}", line.empty() ? "" : ", ", printable(field.key()), on_one_line(field.value()));
    }
    return line;
}

// What would fill the screen is left to --json.
Json abridged(Json facts) {
    const auto count = [](Json& list) { list = fmt::format("{} (see --json)", list.size()); };
    const std::string kind = facts.value("kind", "");
    if (kind == "replay") {
        count(facts["buildings"]);
        for (Json& player : facts["players"]) { count(player["build_order"]); }
    } else if (kind == "feed" || kind == "recording") {
        count(facts["fights"]);
        for (Json& of_a_player : facts["stats"]) {
            for (Json& points : of_a_player) { points = Json(points.back().back()); }
        }
    }
    return facts;
}

Result<Json> facts_for(const Options& options) {
    const std::string path = options.inputs.empty() ? "" : options.inputs.front();
    if (options.resolve.empty() && options.uses.empty()) {
        CRL_TRY(const FileTree data, open_data(options));
        CRL_TRY(InputFile source, open_art_or_input(path, data, options.game.code_page));
        return describe_file(std::move(source), data, print_warning);
    }
    CRL_TRY(const FileTree files, game_files_for(path.empty() && options.data_folders.empty() ? "." : path, options));
    std::ranges::for_each(files.faults(), print_warning);
    return options.uses.empty() ? resolve_path(options.resolve, files)
                                : find_uses(options.uses, files, options.layout.language);
}

} // namespace

void print_for_people(const Json& object, const std::string& indent) {
    for (const auto& field : object.items()) {
        const Json& value = field.value();
        const bool lists_objects = value.is_array() && !value.empty() && value.front().is_object();
        fmt::print("{}{}:{}\n", indent, printable(field.key()),
                   value.is_object() || lists_objects ? "" : " " + on_one_line(value));
        if (value.is_object()) { print_for_people(value, indent + "  "); }
        for (const Json& item : lists_objects ? value : Json::array()) {
            fmt::print("{}  {}\n", indent, on_one_line(item));
        }
    }
}

Result<int> info_command(const Options& options) {
    if (options.inputs.empty() && options.resolve.empty() && options.uses.empty()) {
        return refuse_usage("info needs a file, --resolve PATH or --uses NAME");
    }
    CRL_TRY(const Json facts, facts_for(options));
    if (options.json) {
        fmt::print("{}\n", as_json(facts));
    } else {
        print_for_people(abridged(facts), "");
    }
    return exit_done;
}

} // namespace craterline
