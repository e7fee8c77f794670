#pragma once

#include "gui/hud_painter.hpp"
#include "gui/preview/layout_view.hpp"
#include "gui/window_content.hpp"

namespace craterline {

// A layout that takes input, and is read again whenever it or anything that it uses is saved.
class LayoutPreview final : public WindowContent {
public:
    using Load = std::function<Result<std::unique_ptr<LayoutView>>(Size)>;
    using Report = std::function<void(const std::string&)>;

    // `report` hears each gadget's messages.
    LayoutPreview(std::filesystem::path path, Load load, std::unique_ptr<LayoutView> first, gui::Clipboard clipboard,
                  Report report, const Warn& warn);

    void resize(Size window, double density) override;
    void handle(const InputEvent& event) override;
    // A fault in a saved file is shown and warned of, and is not the preview's own.
    Result<void> pass(double seconds) override;
    bool needs_drawing() const override { return changed_ || view_->screen().needs_drawing(); }
    bool at_rest() const override { return !needs_drawing() && !view_->screen().is_waiting(); }
    Result<void> draw(const RenderTarget& target) override;
    std::string title() const override;
    bool takes_text() const override { return view_->screen().takes_text(); }

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
    bool files_have_changed();
    void adopt(std::unique_ptr<LayoutView> view);
    void reload();
    void fill_with_samples();
    const gui::Widget* pointed_at() const;

    Load load_;
    gui::Clipboard clipboard_;
    Report report_;
    Warn warn_;
    std::unique_ptr<LayoutView> view_;
    std::map<std::filesystem::path, Stamp> stamps_;
    std::optional<Error> fault_;
    std::optional<ScreenPoint> pointer_;
    bool has_samples_ = false, outlines_ = false, changed_ = true;

    ArtCache cache_{0};
    Symbols symbols_;
    HudPainter pen_{symbols_};
};

} // namespace craterline
