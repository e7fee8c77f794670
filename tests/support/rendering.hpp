#pragma once

#include "formats/starcraft/art/anim.hpp"
#include "support/pictures.hpp"
#include "support/places.hpp"
#include "support/results.hpp"
#include "support/worlds.hpp"
#include "view/renderer.hpp"

namespace craterline::test {

// A renderer over the built-in data and whatever art a test writes before it first draws.
class Rendering : public ::testing::Test {
protected:
    // Flat frames in colours that DXT keeps exactly.
    static NewAnimFrame block(TexelPoint offset, Size size, Pixel color) { return {offset, Image(size, color)}; }
    void write_image(const std::string& path, const std::vector<NewAnimFrame>& frames, Size box = {128, 128}) const {
        folder.write(path, must(write_anim(frames, box)));
    }
    // A square of 16 map pixels around the unit's position, masked all over.
    void write_square_model(const std::string& name, Pixel color = white) const {
        write_image("art/" + name + ".anim",
                    {{{32, 32}, Image({64, 64}, color), Image({64, 64}, color == white ? white : black)}});
        folder.write("art/" + name + ".toml",
                     "footprint = [16, 16]\n[clips.idle]\nlayers = [{ image = \"" + name + ".anim\" }]\n");
    }

    FileTree data() const {
        FileTree files = built_in_data();
        must(files.add_folder(folder.path()));
        return files;
    }
    Warn warn() {
        return [this](const Error& warning) { warnings.push_back(warning.message()); };
    }
    Renderer& renderer() {
        if (!renderer_) { renderer_.emplace(data(), RenderSettings{.threads = 1}, warn()); }
        return *renderer_;
    }

    static Camera corner_view(double zoom = 1, Size size = {256, 256}) { return {*Zoom::from_factor(zoom), {}, size}; }
    static Image draw_with(Renderer& renderer, const Snapshot& seen, const Camera& camera,
                           const std::vector<UnitId>& selected = {}) {
        Image picture(camera.size);
        must(renderer.draw(seen, camera, picture.view(), selected));
        return picture;
    }
    Image draw(const Snapshot& seen, const Camera& camera = corner_view(), const std::vector<UnitId>& selected = {}) {
        return draw_with(renderer(), seen, camera, selected);
    }
    Image minimap(const Snapshot& seen, Size size, const std::optional<Camera>& view = {}) {
        Image picture(size);
        must(renderer().draw_minimap(seen, view, picture.view()));
        return picture;
    }

    ScratchFolder folder;
    std::vector<std::string> warnings;

private:
    std::optional<Renderer> renderer_;
};

} // namespace craterline::test
