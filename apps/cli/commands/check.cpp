#include <fmt/core.h>

#include "art/sources/models/model_library.hpp"
#include "base/text.hpp"
#include "cli/common.hpp"
#include "cli/describe.hpp"
#include "cli/layouts.hpp"
#include "client/model_stage.hpp"
#include "commands.hpp"
#include "formats/generals/big.hpp"
#include "formats/generals/string_table.hpp"
#include "gui/check/checker.hpp"
#include "io/type_table.hpp"
#include "tools/exchange/sheets/pack_sheets.hpp"

namespace craterline {
namespace fs = std::filesystem;
namespace {

using gui::Fault;

// Whether the file is `place` itself, lies in that folder, or is a member of that archive.
bool lies_in(const std::string& file, const std::string& place) {
    std::error_code ignored;
    const std::string inner = fs::weakly_canonical(file, ignored).generic_string();
    const fs::path outer = fs::weakly_canonical(place, ignored);
    return inner == outer.generic_string() || inner.starts_with((outer / "").generic_string()) ||
           inner.starts_with(outer.generic_string() + '!');
}

class Inspection {
public:
    Inspection(const Options& options, const FileTree& data, std::string path, std::vector<Fault>& faults)
        : options_(options), data_(data), path_(std::move(path)), faults_(faults) {}

    void run() {
        std::error_code ignored;
        if (const std::optional<fs::path> description =
                is_stream(path_) ? std::nullopt : sheets::find_description(path_);
            description && folded(description->filename().string()) == sheets::description_name) {
            note(sheets::pack_sheets(*description, data_, noting(false)));
            if (description == path_) { return; }
        }
        if (fs::is_directory(path_, ignored) || is_archive(path_)) { return check_folder(); }
        Result<InputFile> source = open_art_or_input(path_, data_);
        if (!note(source)) { return; }
        check_file(std::move(*source));
        if (lower_extension(path_) == ".ini") { check_images(); }
    }

private:
    template <class T>
    bool note(const Result<T>& result) {
        if (!result) { faults_.push_back({result.error(), true}); }
        return result.has_value();
    }
    Warn noting(bool as_errors) {
        return [this, as_errors](const Error& fault) { faults_.push_back({fault, as_errors}); };
    }

    gui::Checker* checker() {
        if (!checker_) {
            const Result<FileTree> files = game_files_for(path_, options_);
            if (!note(files)) { return nullptr; }
            checker_.emplace(*files, options_.languages, options_.sizes, faults_);
            if (options_.layout.font_factor) { checker_->set_font_factor(*options_.layout.font_factor); }
        }
        return &*checker_;
    }

    // Those defined in what is being checked.
    void check_images() {
        const auto is_wanted = [&](const std::string& file) { return !file.empty() && lies_in(file, path_); };
        if (checker()) { checker()->check_images(is_wanted); }
    }

    void check_strings(const File& file) {
        const Result<generals::StringTable> table = generals::parse_str(file);
        if (!note(table)) { return; }
        std::ranges::for_each(table->warnings, noting(false));
        std::map<std::string, const generals::Label*> first;
        bool looks_like_utf8 = false;
        for (const generals::Label& label : table->labels) {
            const auto [entry, added] = first.emplace(folded(label.name), &label);
            if (!added && entry->second->text != label.text) {
                noting(false)(error_at_line(file.name, label.line,
                                            fmt::format("{} has another text on line {}, and the game may take either",
                                                        excerpt(label.name), entry->second->line)));
            }
            const bool is_garbled =
                label.text.find("Ã") != std::string::npos || label.text.find("â€") != std::string::npos;
            if (is_garbled && label.translations.empty() && !std::exchange(looks_like_utf8, true)) {
                noting(false)(
                    error_at_line(file.name, label.line, "this looks like UTF-8, and the game reads Windows-1252"));
            }
        }
    }

    void check_game(InputFile source) {
        const Result<Input> input = open_input(std::move(source), data_, noting(false));
        if (!note(input)) { return; }
        ArtSet art(data_, noting(false));
        note(for_each_type(*input->playback, [&](const UnitTraits& type) { art.art_of(type.name, type.size); }));
    }

    void check_model(const FileTree& data, const std::string& name) {
        note(ModelLibrary(data, noting(false)).sprites_of(name, {}));
    }

    void check_file(InputFile source) {
        if (source.live) { return check_game(std::move(source)); }
        const File file = source.file;
        constexpr std::array<std::string_view, 8> by_reader{".csf", ".tga", ".dds", ".anim",
                                                            ".grp", ".vr4", ".vx4", ".vx4ex"};
        const std::string extension = lower_extension(file.name);
        if (is_model(file)) {
            const Result<ModelStage> stage = stage_model(file, data_);
            if (note(stage)) { check_model(stage->data, fs::path(file.name).stem().string()); }
        } else if (generals::is_layout(file)) {
            if (checker()) { checker()->check_layout(generals::read_layout(file)); }
        } else if (extension == ".str") {
            check_strings(file);
        } else if (extension == ".ini") {
            if (const Result<generals::Ini> ini = generals::parse_ini(file); note(ini)) {
                std::ranges::for_each(ini->faults, noting(true));
            }
        } else if (std::ranges::count(by_reader, extension) != 0 || generals::is_csf(file.bytes) ||
                   generals::is_big(file.bytes)) {
            note(describe_file(std::move(source), data_, noting(false)));
        } else {
            check_game(std::move(source));
        }
    }

    void check_art_set(const FileTree& own) {
        FileTree all = data_;
        if (!note(all.add_folder(path_))) { return; }
        const auto types = load_unit_types(all);
        note(types);
        for (const std::string& name : models::list_models(own)) { check_model(all, name); }
        // Its models have been heard, and what they only warn of is no error.
        ArtSet art(all, [this](const Error& fault) {
            const auto is_same = [&](const Fault& known) {
                return known.what.file == fault.file && fault.cause.starts_with(known.what.cause);
            };
            if (std::ranges::none_of(faults_, is_same)) { faults_.push_back({fault, true}); }
        });
        for (const fs::path& file : own.find_all_in("art", ".toml")) { art.named(file.stem().string()); }
        for (const fs::path& file : own.find_all_in("art/low", ".toml")) { art.named("low/" + file.stem().string()); }
        const bool names_art = own.contains("stand-ins.toml") || own.contains("staging.toml") ||
                               !own.find_all_in("types", ".toml").empty();
        for (std::size_t i = 0; types && names_art && i < (*types)->size(); ++i) {
            art.art_of((**types)[i].name, (**types)[i].size);
        }
    }

    void check_folder() {
        FileTree own;
        if (!note(own.add_folder(path_))) { return; }
        std::ranges::for_each(own.faults(), noting(true));
        const std::vector<std::string> paths = own.list("", "");
        const auto is_of = [&](std::initializer_list<std::string_view> extensions, const std::string& path) {
            return std::ranges::count(extensions, lower_extension(path)) != 0;
        };
        const bool has_inis =
            std::ranges::any_of(paths, [&](const std::string& path) { return is_of({".ini"}, path); });
        if (has_inis) { check_images(); }
        std::size_t checked = 0;
        for (const std::string& path : paths) {
            // Textures, and the INIs of the GUI, are checked as the game comes to them.
            if (!is_of({".wnd", ".str", ".csf", ".scm", ".scx", ".chk", ".tmx", ".tmj", ".jsonl", ".crec"}, path)) {
                continue;
            }
            ++checked;
            if (const Result<File> file = own.read(path); note(file)) { check_file(InputFile::of(*file)); }
        }
        const bool has_art = std::ranges::any_of(
            paths, [&](const std::string& path) { return is_of({".toml", ".glb", ".gltf"}, path); });
        if (has_art) { check_art_set(own); }
        // Any that lie outside a `models` folder, as they do when that folder itself is named.
        for (const std::string& path : paths) {
            if (folded(path).starts_with("models/") || !is_of({".toml", ".glb", ".gltf"}, path)) { continue; }
            if (const Result<File> file = own.read(path); note(file) && is_model(*file)) {
                check_file(InputFile::of(*file));
            }
        }
        if (checked == 0 && !has_inis && !has_art && own.faults().empty()) {
            noting(true)(error_in(path_, "there is no layout, map, feed or art set in it"));
        }
    }

    const Options& options_;
    const FileTree& data_;
    std::string path_;
    std::vector<Fault>& faults_;
    std::optional<gui::Checker> checker_;
};

Json json_of(const Fault& fault) {
    Json json{{"file", fault.what.file}};
    if (fault.what.place != Error::Place::none) {
        json[fault.what.place == Error::Place::line ? "line" : "byte"] = fault.what.position;
    }
    json["severity"] = fault.is_error ? "error" : "warning";
    json["cause"] = fault.what.cause;
    return json;
}

} // namespace

Result<int> check_command(const Options& options) {
    CRL_TRY(const FileTree data, open_data(options));
    std::vector<Fault> found;
    for (const std::string& path : options.inputs) { Inspection(options, data, path, found).run(); }
    std::map<std::tuple<std::string, std::size_t, std::string>, Fault> faults; // in order, and each once
    for (const Fault& fault : found) {
        faults.try_emplace({fault.what.file, fault.what.position, fault.what.cause}, fault);
    }

    Json listed = Json::array();
    std::size_t errors = 0;
    for (const auto& [key, fault] : faults) {
        errors += fault.is_error ? 1 : 0;
        listed.push_back(json_of(fault));
        if (!options.json) {
            fmt::print("{}: {}: {}\n", fault.what.location(), fault.is_error ? "error" : "warning",
                       printable(fault.what.cause));
        }
    }
    const std::size_t warnings = faults.size() - errors;
    if (options.json) {
        fmt::print("{}\n", as_json({{"errors", errors}, {"warnings", warnings}, {"faults", listed}}));
    } else if (os::is_terminal(stderr)) {
        fmt::print(stderr, "{} error{}, {} warning{}\n", errors, errors == 1 ? "" : "s", warnings,
                   warnings == 1 ? "" : "s");
    }
    return errors > 0 || (options.strict && warnings > 0) ? exit_bad_input : exit_done;
}

} // namespace craterline
