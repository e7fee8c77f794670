#pragma once

#include <set>

#include <wx/window.h>

#include "tools/browser/previews/preview.hpp"

namespace craterline::browse {

// Shows a preview's picture, and gives it the mouse and the keys.
class Canvas final : public wxWindow {
public:
    using Handle = std::function<void(const InputEvent&)>;

    Canvas(wxWindow* parent, std::function<Preview&()> preview, Handle handle,
           std::function<void(const Error&)> refuse);
    // The preview is another one, which has not been told its size.
    void start_anew();
    void use_cursor(Cursor cursor);

private:
    void paint();
    void on_mouse(wxMouseEvent& event);
    void on_key(wxKeyEvent& event);

    std::function<Preview&()> preview_;
    Handle handle_;
    std::function<void(const Error&)> refuse_;
    Image picture_;
    Cursor cursor_ = Cursor::arrow;
    std::set<std::pair<Key, char32_t>> held_;
    int wheel_turn_ = 0; // short of a whole step, as a touchpad gives
};

} // namespace craterline::browse
