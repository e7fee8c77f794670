#include "canvas.hpp"

#include <map>

#include <wx/dcclient.h>
#include <wx/image.h>

#include "wx_glue.hpp"

namespace craterline::browse {

using Kind = InputEvent::Kind;

InputEvent input_from(const wxKeyEvent& event) {
    static const std::map<int, Key> keys{
        {WXK_RETURN, Key::enter},   {WXK_NUMPAD_ENTER, Key::enter}, {WXK_SPACE, Key::space}, {WXK_ESCAPE, Key::escape},
        {WXK_BACK, Key::backspace}, {WXK_DELETE, Key::erase},       {WXK_LEFT, Key::left},   {WXK_RIGHT, Key::right},
        {WXK_UP, Key::up},          {WXK_DOWN, Key::down},          {WXK_HOME, Key::home},   {WXK_END, Key::end},
        {WXK_PAGEUP, Key::page_up}, {WXK_PAGEDOWN, Key::page_down}, {WXK_F1, Key::f1},       {WXK_TAB, Key::tab}};
    InputEvent input{.kind = event.GetEventType() == wxEVT_KEY_UP ? Kind::key_up : Kind::key_down,

                     .shift = event.ShiftDown(),
                     .control = event.ControlDown(),
                     .alt = event.AltDown()};
    if (keys.contains(event.GetKeyCode())) { input.key = keys.at(event.GetKeyCode()); }
    input.symbol = wxTolower(event.GetUnicodeKey()).GetValue();
    if (input.symbol == '<' || input.symbol == '>') { input.symbol = input.symbol == '<' ? ',' : '.'; }
    return input;
}

Canvas::Canvas(wxWindow* parent, std::function<Preview&()> preview, Handle handle,
               std::function<void(const Error&)> refuse)
    : preview_(std::move(preview)), handle_(std::move(handle)), refuse_(std::move(refuse)) {
    SetBackgroundStyle(wxBG_STYLE_PAINT);
    Create(parent, wxID_ANY, wxDefaultPosition, wxDefaultSize, wxWANTS_CHARS | wxFULL_REPAINT_ON_RESIZE);
    Bind(wxEVT_PAINT, [this](wxPaintEvent&) { paint(); });
    for (const auto& type : {wxEVT_MOTION, wxEVT_LEAVE_WINDOW, wxEVT_MOUSEWHEEL, wxEVT_LEFT_DOWN, wxEVT_LEFT_UP,
                             wxEVT_LEFT_DCLICK, wxEVT_MIDDLE_DOWN, wxEVT_MIDDLE_UP, wxEVT_MIDDLE_DCLICK,
                             wxEVT_RIGHT_DOWN, wxEVT_RIGHT_UP, wxEVT_RIGHT_DCLICK}) {
        Bind(type, &Canvas::on_mouse, this);
    }
    for (const auto& type : {wxEVT_CHAR, wxEVT_KEY_UP}) { Bind(type, &Canvas::on_key, this); }
    Bind(wxEVT_SET_FOCUS, [this](wxFocusEvent&) { handle_({.kind = Kind::focus_gained}); });
    Bind(wxEVT_KILL_FOCUS, [this](wxFocusEvent&) {
        held_.clear();
        handle_({.kind = Kind::focus_lost});
    });
}

void Canvas::start_anew() {
    picture_ = {};
    Refresh();
}

void Canvas::use_cursor(Cursor cursor) {
    constexpr std::array shapes{wxCURSOR_ARROW,  wxCURSOR_SIZING,   wxCURSOR_SIZEWE,
                                wxCURSOR_SIZENS, wxCURSOR_SIZENWSE, wxCURSOR_SIZENESW};
    if (std::exchange(cursor_, cursor) != cursor) { SetCursor(wxCursor(shapes[static_cast<std::size_t>(cursor)])); }
}

void Canvas::paint() {
    wxPaintDC dc(this);
    const double density = GetContentScaleFactor();
    const wxSize real = ToPhys(GetClientSize());
    const Size size{std::max(real.x, 1), std::max(real.y, 1)};
    Preview& preview = preview_();
    if (picture_.size() != size) {
        picture_ = Image(size);
        preview.resize(size, density);
    }
    if (std::exchange(preview.needs_drawing, false)) {
        if (const Result<void> drawn = preview.draw(picture_.view()); !drawn) { refuse_(drawn.error()); }
    }
    wxImage image(size.width, size.height, false);
    for (unsigned char* to = image.GetData(); const Pixel pixel : picture_.pixels()) {
        *to++ = red_of(pixel);
        *to++ = green_of(pixel);
        *to++ = blue_of(pixel);
    }
    dc.DrawBitmap(wxBitmap(image, wxBITMAP_SCREEN_DEPTH, density), 0, 0);
}

void Canvas::on_mouse(wxMouseEvent& event) {
    const wxPoint at = event.GetPosition() * GetContentScaleFactor();
    InputEvent input{.at = {at.x, at.y}, .shift = event.ShiftDown(), .control = event.ControlDown()};
    if (event.Leaving()) { input.kind = Kind::leave; }
    if (event.IsButton()) {
        input.kind = event.ButtonUp() ? Kind::release : Kind::press;
        input.button = static_cast<MouseButton>(event.GetButton() - wxMOUSE_BTN_LEFT);
        input.clicks = event.ButtonDClick() ? 2 : 1;
        SetFocus();
    }
    if (event.GetWheelRotation() != 0 && event.GetWheelAxis() == wxMOUSE_WHEEL_VERTICAL) {
        wheel_turn_ += event.GetWheelRotation();
        input.kind = Kind::wheel;
        input.steps = wheel_turn_ / event.GetWheelDelta();
        wheel_turn_ %= event.GetWheelDelta();
    }
    handle_(input);
}

void Canvas::on_key(wxKeyEvent& event) {
    if (event.GetKeyCode() == WXK_TAB && (!preview_().takes_tab || event.HasAnyModifiers())) {
        if (event.GetEventType() == wxEVT_CHAR) { HandleAsNavigationKey(event); }
        return;
    }
    InputEvent input = input_from(event);
    if (input.symbol >= 'a' && input.symbol <= 'z') { input.place = place_of(static_cast<char>(input.symbol)); }
    // The toolkit marks no repeats in its character events.
    input.repeated = input.kind == Kind::key_down && !held_.emplace(input.key, input.symbol).second;
    if (input.kind == Kind::key_up && held_.erase({input.key, input.symbol}) == 0) {
        held_.clear(); // Shift changed it
    }
    const bool is_for_menus = input.control || input.alt || event.GetKeyCode() == WXK_F2 ||
                              event.GetKeyCode() == WXK_F5 || event.GetKeyCode() == WXK_F11;
    if (is_for_menus) { return event.Skip(); }
    handle_(input);
    if (input.kind == Kind::key_down && input.symbol >= ' ' && input.key != Key::erase) {
        handle_({.kind = Kind::text, .text = wxString(event.GetUnicodeKey()).utf8_string()});
    }
}

} // namespace craterline::browse
