#pragma once

#include "io/review/survey.hpp"
#include "observer/panels.hpp"

namespace craterline::observer {

// What lies over a picture or a video's frame: a replay's notices, and if asked the clock, the bars, whose eyes it is
// and the minimap.
class PictureHud {
public:
    static Result<std::unique_ptr<PictureHud>> open(Renderer& renderer, bool is_full, Topic topic);
    PictureHud(Renderer& renderer, std::unique_ptr<Panels> panels, bool is_full)
        : renderer_(renderer), panels_(std::move(panels)), is_full_(is_full) {}

    // For a picture of that size, of the game as it stands. `view` is outlined on the minimap.
    Result<void> arrange(const Playback& game, const Snapshot& seen, const std::optional<Camera>& view, Size size);
    // Over the picture's rows from `top` on.
    void draw(ImageView rows, int top = 0) const;

private:
    Result<void> add_minimap(const Snapshot& seen, const std::optional<Camera>& view, Size size);

    Renderer& renderer_;
    std::unique_ptr<Panels> panels_;
    bool is_full_;
    std::map<std::optional<PlayerId>, Survey> surveys_; // by viewer
    Size size_;
    Sprite minimap_;
    std::vector<DrawItem> items_;
};

} // namespace craterline::observer
