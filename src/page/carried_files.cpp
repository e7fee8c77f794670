#include "page/carried_files.hpp"

#include <fmt/core.h>

#include "base/platform/os.hpp"
#include "gui/check/checker.hpp"
#include "gui/game_files.hpp"
#include "observer/panels.hpp"
#include "view/terrain/ground_art.hpp"

namespace craterline::page {
namespace {

using Reads = std::map<std::string, Located>;

// As it is stored, and so still packed.
Result<void> carry(const Located& found, const std::string& path, Files& files) {
    CRL_TRY(files[path], found.member ? *found.member : os::read_file(found.on_disk));
    return {};
}

// A missing one is warned of where it is drawn.
void read_texture(const std::string& image_name, gui::Assets& assets) {
    const generals::MappedImage* const image = assets.image(image_name);
    if (image != nullptr && image->texture) { assets.texture(*image->texture); }
}

void read_textures(const generals::Layout& layout, gui::Assets& assets) {
    layout.for_each_window([&](const generals::WindowDefinition& window, int /*depth*/) {
        gui::for_each_image_in(window, [&](const generals::DrawSlot& slot) { read_texture(slot.image, assets); });
    });
}

Result<void> read_panels(const FileTree& data) {
    const FileTree files = data.inside("gui");
    CRL_TRY(const auto assets, gui::Assets::open(files));
    CRL_TRY(const auto layout, gui::read_own_layout(files, "Observer"));
    read_textures(*layout, *assets);
    return {};
}

Result<void> read_ground(const std::shared_ptr<const Terrain>& terrain, ArtSet& art, const FileTree& data) {
    CRL_TRY(const GroundArt ground, GroundArt::open(terrain, art.tile_art(*terrain), data, true));
    // First person shapes the land with these, whatever paints it.
    if (!ground.painter()) { CRL_TRY(GroundPainter::create(terrain, data)); }
    std::ignore = data.read("ground/skies.toml");
    return {};
}

void read_type(const UnitTraits& type, ArtSet& art) {
    const TypeArt own = art.art_of(type.name, type.size);
    std::vector<const TypeArt*> all{&own};
    if (const Staging* const staging = own.staging) {
        for (const std::string& effect : {staging->shot, staging->impact, staging->death, staging->wounds}) {
            all.push_back(&art.named(effect));
        }
    }
    for (const TypeArt* each : all) {
        if (each->sprites != nullptr) { art.find("low/" + each->sprites->name); }
    }
}

// An install's scripts choose images as they run, so each tick is posed, from above and from the ground.
Result<void> pose_each_tick(Playback& game, ArtSet& art) {
    Visuals visuals(art);
    const MapRect everywhere = MapRect::of(game.setting().terrain->pixels());
    CRL_TRY(game.play_to(0));
    for (Tick tick = game.frame().tick; !game.ended() || tick < game.frame().tick + longest_animation;
         tick += ticks_to_next_sample(game, tick, 1)) {
        CRL_TRY(game.play_to(tick));
        const Snapshot seen = seen_by(game.frame(), {}, tick);
        for (const Viewpoint& viewpoint : {Viewpoint{everywhere}, Viewpoint{everywhere, MapPosition{}}}) {
            visuals.pose(seen, viewpoint);
            visuals.stage_effects(seen, viewpoint);
        }
    }
    return {};
}

Result<void> read_art(Playback& game, const FileTree& data, bool with_install, const Warn& warn) {
    ArtSet art(data, warn, with_install ? data : data.layer(0));
    const std::shared_ptr<const Terrain>& terrain = game.setting().terrain;
    art.use_terrain(*terrain);
    CRL_TRY(read_ground(terrain, art, data));
    art.warp_texture();
    for (const char* name : {"mound", "shield_hit"}) { art.find(name); }
    CRL_TRY(for_each_type(game, [&](const UnitTraits& type) { read_type(type, art); }));
    return with_install ? pose_each_tick(game, art) : Result<void>();
}

// They are small, and first person and the map's decorations name some that no type does.
void read_built_in_models(const FileTree& built_in) {
    for (const std::string& path : built_in.list("models", ".toml")) { std::ignore = built_in.read(path); }
    for (const char* path : {"staging.toml", "stand-ins.toml", "starcraft/image-boxes.toml"}) {
        std::ignore = built_in.read(path);
    }
}

} // namespace

Result<Files> files_for_game(Playback& game, const FileTree& data, bool with_install, const Warn& warn) {
    const auto reads = std::make_shared<Reads>();
    const FileTree noted = data.noting(reads);
    CRL_TRY(read_panels(noted));
    CRL_TRY(read_art(game, noted, with_install, warn));
    read_built_in_models(noted.layer(0));
    if (!with_install && (data.contains("arr/images.dat") || !data.list("TileSet", ".cv5").empty())) {
        warn(error_in("--data",
                      "the StarCraft install's art is left out of the page, and stand-ins are drawn; "
                      "--install-art takes it in, for a page that you keep to yourself"));
    }
    Files files;
    for (const auto& [name, found] : *reads) {
        const auto [layer, path] = data.place_of(found);
        CRL_TRY(carry(found, folder_of_layer(layer) + "/" + path, files));
    }
    return files;
}

Result<Files> files_for_layout(const File& layout, const FileTree& files, Opening& opening, const FileTree& built_in,
                               bool with_install, const Warn& warn) {
    const auto reads = std::make_shared<Reads>();
    CRL_TRY(const auto view, LayoutView::open(layout, files.noting(reads), opening.layout, gui::own_canvas, warn));
    view->page().for_each([](gui::Widget& widget) { widget.show(true); });
    view->screen().items();
    read_textures(view->page().layout(), view->screen().assets());
    // Pushed buttons and the like, which the game names and the layout does not.
    for (const char* name : {"Cameo_hilited", "Cameo_push"}) { read_texture(name, view->screen().assets()); }

    Files carried;
    std::size_t withheld = 0;
    std::map<std::size_t, bool> is_install;
    for (const auto& [name, found] : *reads) {
        const auto [layer, path] = files.place_of(found);
        const auto [known, added] = is_install.try_emplace(layer);
        if (added) { known->second = is_whole_game(files.layer(layer)); }
        const std::optional<Located> own = built_in.find("gui/" + path);
        std::error_code ignored;
        const bool is_own = own && std::filesystem::equivalent(own->on_disk, found.on_disk, ignored);
        if (!with_install && !is_own && (found.member || known->second)) {
            ++withheld;
            continue;
        }
        CRL_TRY(carry(found, folder_of_layer(layer + 1) + "/" + path, carried));
    }
    if (withheld > 0) {
        opening.notice = "the game's own images and texts were left out of this page";
        warn(
            error_in(layout.name, fmt::format("{} of the files that it uses are in an archive or a whole game, and are "
                                              "left out of the page; --install-art takes them in",
                                              withheld)));
    }
    return carried;
}

Result<Files> files_for_site(const FileTree& built_in) {
    Files files;
    for (const std::string& path : built_in.list("", "")) {
        if (!path.starts_with("web/")) { CRL_TRY(carry(*built_in.find(path), folder_of_layer(0) + "/" + path, files)); }
    }
    return files;
}

} // namespace craterline::page
