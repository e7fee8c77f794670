#include "base/text.hpp"
#include "common.hpp"
#include "describe.hpp"
#include "formats/generals/big.hpp"
#include "formats/generals/string_table.hpp"
#include "gui/check/checker.hpp"

namespace craterline {
namespace {

Json describe(const generals::Layout& layout) {
    std::size_t windows = 0;
    int deepest = 0;
    std::map<std::string_view, int> by_type;
    Json tree = Json::array();
    layout.for_each_window([&](const generals::WindowDefinition& window, int depth) {
        const std::string_view type = generals::type_names[static_cast<std::size_t>(window.type)];
        ++windows;
        ++by_type[type];
        deepest = std::max(deepest, depth);
        tree.push_back({{"line", window.line},
                        {"depth", depth},
                        {"type", type},
                        {"name", window.name},
                        {"hidden", window.status.has(generals::Status::hidden)}});
    });
    return {{"kind", "layout"},     {"windows", windows}, {"roots", layout.roots.size()},
            {"max_depth", deepest}, {"by_type", by_type}, {"tree", tree}};
}

Json describe(const generals::Ini& ini) {
    std::ranges::for_each(ini.faults, print_warning);
    Json schemes = Json::array();
    for (const generals::ControlBarScheme& scheme : ini.schemes) { schemes.push_back(scheme.name); }
    return {{"kind", "ini"},
            {"images", ini.images.size()},
            {"templates", ini.templates.size()},
            {"schemes", schemes},
            {"language", ini.language.has_value()}};
}

Json describe(const generals::StringTable& table) { return {{"kind", "strings"}, {"labels", table.labels.size()}}; }

Json describe(const std::vector<generals::BigEntry>& entries) {
    Json members = Json::array();
    for (const generals::BigEntry& entry : entries) {
        members.push_back({{"path", entry.path}, {"bytes", entry.bytes.size()}});
    }
    return {{"kind", "archive"}, {"entries", entries.size()}, {"members", members}};
}

template <class Parsed>
Result<Json> described_if_read(const Result<Parsed>& parsed) {
    if (!parsed) { return fail(parsed.error()); }
    return describe(*parsed);
}

} // namespace

std::optional<Result<Json>> describe_sage_file(const File& file) {
    const std::string name = folded(file.name);
    if (generals::is_big(file.bytes) || name.ends_with(".big")) { return described_if_read(generals::parse_big(file)); }
    if (generals::is_csf(file.bytes) || name.ends_with(".csf")) { return described_if_read(generals::parse_csf(file)); }
    if (generals::is_layout(file)) { return described_if_read(generals::parse_layout(file)); }
    if (name.ends_with(".str")) { return described_if_read(generals::parse_str(file)); }
    if (name.ends_with(".ini")) { return described_if_read(generals::parse_ini(file)); }
    return std::nullopt;
}

Result<Json> resolve_path(const std::string& path, const FileTree& files) {
    std::vector<Located> found = files.find_all(path);
    if (found.empty()) { found = files.find_all("Window/" + path); }
    if (found.empty()) { return fail(error_in(path, "no folder or archive has this path")); }
    Json hidden = Json::array();
    std::transform(found.rbegin() + 1, found.rend(), std::back_inserter(hidden),
                   [](const Located& file) { return file.name(); });
    return Json{{"kind", "resolution"}, {"path", path}, {"resolves_to", found.back().name()}, {"hides", hidden}};
}

namespace {

void add_uses_in(const generals::Layout& layout, const std::string& wanted, const gui::Assets& assets, Json& uses) {
    layout.for_each_window([&](const generals::WindowDefinition& window, int /*depth*/) {
        std::set<std::string_view> roles;
        const auto note = [&](const std::string& used, std::string_view role, std::size_t line) {
            if (folded(used) != wanted || !roles.insert(role).second) { return; }
            uses.push_back({{"file", layout.file}, {"line", line}, {"window", window.name}, {"as", role}});
        };
        note(window.text, "text", window.line_of("TEXT"));
        note(window.tooltip_text, "tooltip", window.line_of("TOOLTIPTEXT"));
        note(window.header_template, "template", window.line_of("HEADERTEMPLATE"));
        gui::for_each_image_in(window, [&](const generals::DrawSlot& slot) {
            note(slot.image, "image", slot.line);
            if (const generals::MappedImage* image = assets.image(slot.image)) {
                note(image->texture.value_or(""), "texture", slot.line);
            }
        });
    });
}

} // namespace

Result<Json> find_uses(const std::string& name, const FileTree& files, const std::string& language) {
    const gui::Assets assets(files, language);
    if (!language.empty() && folded(assets.language_name()) != folded(language)) {
        return fail(assets.errors().front());
    }
    std::ranges::for_each(assets.errors(), print_warning);
    const std::string wanted = folded(name);
    Json uses = Json::array();
    for (const std::string& path : files.list("", ".wnd")) {
        CRL_TRY(const File file, files.read(path));
        const generals::Layout layout = generals::read_layout(file);
        if (!layout.errors.empty()) { print_warning(layout.errors.front()); }
        add_uses_in(layout, wanted, assets, uses);
    }
    for (const generals::ControlBarScheme& scheme : assets.schemes()) {
        const auto note = [&](const std::string& used, std::size_t line) {
            if (folded(used) == wanted) {
                uses.push_back(
                    {{"file", assets.schemes_file()}, {"line", line}, {"window", scheme.name}, {"as", "scheme image"}});
            }
        };
        for (const auto& [field, image] : scheme.images) { note(image.text, image.line); }
        for (const generals::ControlBarScheme::Part& part : scheme.parts) { note(part.image, part.line); }
    }
    Json facts{{"kind", "uses"}, {"name", name}};
    if (const std::string* text = assets.label(name)) { facts["text"] = *text; }
    if (const std::vector<std::string> languages = gui::languages_in(files);
        facts.contains("text") && languages.size() > 1) {
        for (const std::string& each : languages) {
            const gui::Assets own(files, each);
            if (const std::string* text = own.label(name)) { facts["texts"][each] = *text; }
        }
    }
    if (const generals::MappedImage* image = assets.image(name)) {
        facts["defined_at"] = error_at_line(image->file, image->line, "").location();
    }
    facts["uses"] = uses;
    return facts;
}

} // namespace craterline
