#include "game/save/settings.hpp"

#include <fmt/core.h>

#include "base/input.hpp"
#include "base/platform/new_file.hpp"
#include "formats/text/toml_reader.hpp"

namespace craterline {
namespace {

constexpr int unnamed = -1;

// A letter for each hotkey, as a US keyboard has them; `_` is the space bar, `<` Backspace, `>` Tab and `-` none.
constexpr KeyMap keys_from(std::string_view letters) {
    KeyMap keys{};
    std::ranges::transform(letters, keys.begin(), [](char letter) {
        const std::size_t other = std::string_view("-<>_").find(letter);
        return other == std::string_view::npos ? place_of(letter) : std::array{0, 42, 43, 44}[other];
    });
    return keys;
}

} // namespace

const std::array<KeyMap, 2> key_presets{keys_from("----mashpbfqwrtyu_<ix>ve"), keys_from("wsadmfghptrzxcbnu_<iq>ve")};

Result<Settings> read_settings(const std::filesystem::path& path) {
    Settings settings;
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) { return settings; }
    CRL_TRY(const File file, os::read_file(path));
    const TomlValue root = TomlValue::parse(file);
    settings = {root["gore"].flag(settings.gore),
                root["full_screen"].flag(settings.full_screen),
                root["edge_scroll"].flag(settings.edge_scroll),
                root["volume"].integer(0, 100, settings.volume),
                root["scale"].integer(70, 130, settings.scale),
                root["selection_cap"].integer(1, 200, settings.selection_cap)};
    settings.vulkan = root["vulkan"].flag(settings.vulkan);
    settings.scroll_speed = root["scroll_speed"].integer(25, 250, settings.scroll_speed);
    settings.game_speed = root["game_speed"].integer(50, 200, settings.game_speed);
    for (std::size_t i = 0; i < hotkey_names.size(); ++i) {
        settings.keys[i] = root["keys"][hotkey_names[i]].integer(0, 511, unnamed);
    }
    // What the file does not name has its usual key, unless the file gives that to something else.
    for (std::size_t i = 0; i < hotkey_names.size(); ++i) {
        const int usual = key_presets[0][i];
        if (settings.keys[i] == unnamed) {
            settings.keys[i] = std::ranges::count(settings.keys, usual) == 0 ? usual : 0;
        }
    }
    if (root.error()) { return fail(*root.error()); }
    return settings;
}

Result<void> write_settings(const Settings& settings, const std::filesystem::path& path) {
    std::string text = fmt::format(
        "version = 1\ngore = {}\nfull_screen = {}\nedge_scroll = {}\nvulkan = {}\nvolume = {}\nscale = {}\n"
        "selection_cap = {}\nscroll_speed = {}\ngame_speed = {}\n\n"
        "# Places on the keyboard, as USB usage numbers; 0 for none.\n[keys]\n",
        settings.gore, settings.full_screen, settings.edge_scroll, settings.vulkan, settings.volume, settings.scale,
        settings.selection_cap, settings.scroll_speed, settings.game_speed);
    for (std::size_t i = 0; i < hotkey_names.size(); ++i) {
        text += fmt::format("{} = {}\n", hotkey_names[i], settings.keys[i]);
    }
    return os::write_file(path, bytes_of(text));
}

} // namespace craterline
