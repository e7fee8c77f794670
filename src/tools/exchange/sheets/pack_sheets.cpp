#include "tools/exchange/sheets/pack_sheets.hpp"

#include <set>

#include <fmt/core.h>

#include "base/platform/os.hpp"
#include "base/text.hpp"
#include "tools/exchange/output_paths.hpp"
#include "tools/exchange/sheets/clip_anim.hpp"
#include "tools/exchange/sheets/type_entries.hpp"

namespace craterline::sheets {
namespace fs = std::filesystem;
namespace {

constexpr double ticks_per_ms = 24.0 / 1000;
constexpr std::size_t longest_name = 100; // bytes; it begins the names of files
constexpr std::size_t idle = static_cast<std::size_t>(ClipName::idle);

// A body or a turret.
struct Part {
    std::string stem; // of its files
    ClipPlans plans;
    bool is_turret = false;

    // A turret goes with its body's ending, unless it has one of its own.
    std::optional<std::size_t> clip_shown_for(std::size_t clip) const {
        if (plans[clip]) { return clip; }
        const auto name = static_cast<ClipName>(clip);
        const bool is_gone = name == ClipName::death || name == ClipName::collapse || name == ClipName::construction;
        return is_turret && is_gone ? std::nullopt : std::optional(idle);
    }
    std::string image(std::size_t clip, bool shadow) const {
        return fmt::format("{}.{}{}.anim", stem, clip_names[clip], shadow ? ".shadow" : "");
    }
};

struct NewModel {
    std::string stem;
    Size footprint;
    std::vector<Part> parts; // front first
};

bool has_shadow(const ClipPlan& plan) { return plan.shadow != nullptr || plan.drop_shadow.has_value(); }

std::string clip_text(const NewModel& model, std::size_t clip) {
    std::string pictures;
    std::string shadows;
    const ClipPlan* pace = nullptr; // the longest of those that were drawn for this clip
    for (const Part& part : model.parts) {
        const std::optional<std::size_t> shown = part.clip_shown_for(clip);
        if (!shown) { continue; }
        const ClipPlan& plan = *part.plans[*shown];
        if (shown == clip && (!pace || plan.steps.size() >= pace->steps.size())) { pace = &plan; }
        const auto layer = [&](bool shadow) {
            return fmt::format("  {{ image = {}, directions = {}, steps = {}{}{} }},\n",
                               toml_quoted(part.image(*shown, shadow)), plan.facings.size(), plan.steps.size(),
                               part.is_turret ? ", turret = true" : "", shadow ? ", mode = \"shadow\"" : "");
        };
        pictures += layer(false);
        if (has_shadow(plan)) { shadows += layer(true); }
    }
    if (!pace) { return ""; }
    return fmt::format("\n[clips.{}]\nsteps = {}\nticks_per_step = {:.6g}\nloops = {}\nlayers = [\n{}{}]\n",
                       clip_names[clip], pace->steps.size(), pace->ms * ticks_per_ms, pace->loops, pictures, shadows);
}

void add_text(const std::string& path, const std::string& text, PackedFiles& files) {
    if (text.empty()) { return; }
    const std::string whole = "# Made by `craterline pack`, which will replace it.\n" + text;
    files[path] = {whole.begin(), whole.end()};
}

Result<void> add_images(const Part& part, PackedFiles& files) {
    for (std::size_t clip = 0; clip < clip_names.size(); ++clip) {
        for (const bool shadow : {false, true}) {
            const std::optional<ClipPlan>& plan = part.plans[clip];
            if (!plan || (shadow && !has_shadow(*plan))) { continue; }
            CRL_TRY(ByteBuffer anim, shadow ? shadow_anim(*plan) : picture_anim(*plan));
            files["art/" + part.image(clip, shadow)] = std::move(anim);
        }
    }
    return {};
}

Result<void> add_model(const NewModel& model, PackedFiles& files) {
    std::string text = fmt::format("footprint = [{}, {}]\n", model.footprint.width, model.footprint.height);
    for (std::size_t clip = 0; clip < clip_names.size(); ++clip) { text += clip_text(model, clip); }
    add_text("art/" + model.stem + ".toml", text, files);
    for (const Part& part : model.parts) { CRL_TRY(add_images(part, files)); }
    return {};
}

std::vector<Part> parts_in(const TomlValue& table, const std::string& name, const std::string& stem, int scale,
                           SheetLoader& loader) {
    std::vector<Part> parts;
    if (const TomlValue turret = table["turret"]; turret.present()) {
        allow_sheet_keys(turret, {"clips"});
        parts.push_back(
            {stem + ".turret", plan_clips(turret, name + " turret", read_scale(turret["scale"], scale), loader), true});
    }
    parts.push_back({stem, plan_clips(table, name, scale, loader)});
    return parts;
}

void check_name(const TomlValue& table, std::set<std::string>& taken) {
    const std::string& name = table.key();
    if (!table.is_table()) { table.refuse("must be in a table that names a unit or effect, such as [knight]"); }
    if (name.size() > longest_name || name.find_first_of("./") != std::string::npos ||
        safe_paths_for({&name, 1})[0] != name) {
        table.refuse(fmt::format("cannot be a file's name on every system; use up to {} letters, digits, _ and -",
                                 longest_name));
    }
    if (!taken.insert(folded(name)).second) { table.refuse("differs from an earlier name only in letter case"); }
}

// Only a warning, as another set may have them.
void warn_of_absent_effects(const TomlValue& root, const std::string& file, const FileTree& below, const Warn& warn) {
    for (const TomlValue& table : root.entries()) {
        for (const char* key : {"shot", "impact", "death", "wounds"}) {
            const std::string effect = table["staging"][key].text("");
            if (effect.empty() || root[effect].present() || below.contains("art/" + effect + ".toml")) { continue; }
            warn(error_in(
                file, fmt::format(R"(the {} of "{}" is "{}", which has no art)", key, table.key(), excerpt(effect))));
        }
    }
}

} // namespace

std::optional<fs::path> find_description(const fs::path& source) {
    std::error_code ignored;
    if (!fs::is_directory(source, ignored)) {
        return folded(source.extension().string()) == ".toml" ? std::optional(source) : std::nullopt;
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(source, ignored)) {
        if (folded(entry.path().filename().string()) == description_name) { return entry.path(); }
    }
    return std::nullopt;
}

Result<PackedFiles> pack_sheets(const fs::path& description, const FileTree& below, const Warn& warn) {
    CRL_TRY(const File file, os::read_file(description));
    FileTree folder;
    CRL_TRY(folder.add_folder(description.has_parent_path() ? description.parent_path() : "."));
    SheetLoader loader(std::move(folder));
    const TomlValue root = TomlValue::parse(file);
    if (root.entries().empty()) { root.refuse("it has no table that names a unit or effect, such as [knight]"); }

    std::vector<NewModel> models;
    std::set<std::string> names;
    std::string types;
    std::string staging;
    for (const TomlValue& table : root.entries()) {
        check_name(table, names);
        allow_sheet_keys(table, {"clips", "turret", "low", "label", "size", "sight", "is", "staging"});
        if (root.error()) { break; }
        const std::string& name = table.key();
        const int scale = read_scale(table["scale"], 1);
        const TypeEntry type = type_entry(table, below);
        types += type.line;
        staging += staging_entry(table);
        models.push_back({name, type.footprint, parts_in(table, name, name, scale, loader)});
        if (const TomlValue low = table["low"]; low.present()) {
            allow_sheet_keys(low, {"clips", "turret"});
            models.push_back({"low/" + name, type.footprint,
                              parts_in(low, name, "low/" + name, read_scale(low["scale"], scale), loader)});
        }
    }
    if (root.error()) { return fail(*root.error()); }

    PackedFiles files;
    for (const NewModel& model : models) { CRL_TRY(add_model(model, files)); }
    add_text("types/packed.toml", types, files);
    add_text("staging.toml", staging, files);
    warn_of_absent_effects(root, file.name, below, warn);
    loader.warn_of_oversights(warn);
    return files;
}

} // namespace craterline::sheets
