#pragma once

#include <map>

#include "base/input.hpp"
#include "gui/hud_painter.hpp"
#include "tools/browser/canvas_paint.hpp"

namespace craterline::browse {

// Numbered frames in rows that scroll. Only those on screen are ever decoded.
class ContactSheet {
public:
    // Gives premultiplied pixels.
    using Decode = std::function<Image(std::size_t frame)>;

    ContactSheet(Decode decode, const Warn& warn) : decode_(std::move(decode)), symbols_(cache_, warn) {}

    // What is written under a frame.
    std::function<std::string(std::size_t frame)> label = [](std::size_t frame) { return std::to_string(frame); };

    void lay_out(std::size_t frames, Size largest, double scale, Size canvas, double density);
    // What has been decoded is no longer right.
    void forget() { decoded_.clear(); }
    void forget(std::size_t frame) { decoded_.erase(frame); }
    // The first frame on screen, and the one after the last.
    std::pair<std::size_t, std::size_t> shown() const;
    void draw(ImageView canvas, std::size_t selected, Backdrop backdrop);

    // Scrolls. Gives the frame that the event selects, by a click or a key.
    std::optional<std::size_t> handle(const InputEvent& event, std::size_t selected);
    void scroll_to(std::size_t frame);
    // Since it was drawn.
    bool has_moved() const { return scroll_ != drawn_scroll_; }
    void scroll_as(const ContactSheet& other) { scroll_ = other.scroll_; }

private:
    ScreenRect cell_of(std::size_t frame) const;
    std::string fitting_label(std::size_t frame);
    double height() const;
    void scroll_by(double pixels);
    std::optional<std::size_t> frame_for_key(Key key, std::size_t selected) const;

    Decode decode_;
    std::map<std::size_t, Image> decoded_;
    std::size_t frames_ = 0, columns_ = 1;
    double scale_ = 1, scroll_ = 0, drawn_scroll_ = 0;
    Size canvas_, cell_, pitch_{1, 1};
    int label_height_ = 0, gap_ = 0, bar_width_ = 0;
    bool holds_bar_ = false;

    ArtCache cache_{0};
    Symbols symbols_;
    HudPainter pen_{symbols_};
};

} // namespace craterline::browse
