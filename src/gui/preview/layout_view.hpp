#pragma once

#include "draw/render_target.hpp"
#include "gui/screen.hpp"

namespace craterline {

enum class ForcedState : std::uint8_t { enabled, hilite, disabled, selected };

// How a layout is to be shown, since game code is not there to set it up.
struct LayoutSettings {
    std::string language, scheme;
    std::optional<ForcedState> state;
    std::vector<std::string> show, hide;
    std::optional<float> font_factor; // in place of the language's own
};

// One layout on a screen of its own.
class LayoutView {
public:
    static Result<std::unique_ptr<LayoutView>> open(const File& file, FileTree files, const LayoutSettings& settings,
                                                    Size size, const Warn& warn);
    // With assets that are open already, and so keep their language.
    static Result<std::unique_ptr<LayoutView>> open(const File& file, std::shared_ptr<gui::Assets> assets,
                                                    const LayoutSettings& settings, Size size, const Warn& warn);
    LayoutView(std::shared_ptr<gui::Assets> assets, generals::Layout layout, Size size, const Warn& warn);

    gui::Screen& screen() { return screen_; }
    const gui::Screen& screen() const { return screen_; }
    const gui::Page& page() const { return page_; }
    void resize(Size size);
    // Over a plain backdrop, and under `more`.
    void draw(const RenderTarget& target, std::span<const DrawItem> more = {});

private:
    Result<void> use_scheme(const std::string& name, const Warn& warn);
    Result<void> show_and_hide(const LayoutSettings& settings);
    void warn_of_missing_images(const Warn& warn) const;

    gui::Screen screen_;
    gui::Page& page_;
};

} // namespace craterline
