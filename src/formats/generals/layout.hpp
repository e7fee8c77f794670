#pragma once

#include <array>
#include <bitset>
#include <memory>

#include "base/pixel.hpp"
#include "formats/generals/ini.hpp"

// What a .wnd file says. Colours are straight.
namespace craterline::generals {

enum class WindowType : std::uint8_t {
    user,
    push_button,
    radio_button,
    check_box,
    static_text,
    entry_field,
    list_box,
    combo_box,
    horizontal_slider,
    vertical_slider,
    progress_bar,
    tab_control,
    tab_pane,
};
constexpr std::array<std::string_view, 13> type_names{
    "USER",     "PUSHBUTTON", "RADIOBUTTON", "CHECKBOX",    "STATICTEXT", "ENTRYFIELD", "SCROLLLISTBOX",
    "COMBOBOX", "HORZSLIDER", "VERTSLIDER",  "PROGRESSBAR", "TABCONTROL", "TABPANE"};

enum class Status : std::uint8_t {
    enabled,
    hidden,
    image,
    see_through,
    no_input,
    no_focus,
    border,
    wrap_centred,
    hotkey_text,
    one_line,
    right_click,
    check_like,
    on_mouse_down,
    draggable,
    above,
    below,
    overlay_states,
    not_ready,
    always_color,
    flashing,
};
// The names after those of `Status` have no effect.
constexpr std::array<std::string_view, 26> status_names{"ENABLED",
                                                        "HIDDEN",
                                                        "IMAGE",
                                                        "SEE_THRU",
                                                        "NOINPUT",
                                                        "NOFOCUS",
                                                        "BORDER",
                                                        "WRAP_CENTERED",
                                                        "HOTKEY_TEXT",
                                                        "ONE_LINE",
                                                        "RIGHT_CLICK",
                                                        "CHECK_LIKE",
                                                        "ON_MOUSE_DOWN",
                                                        "DRAGABLE",
                                                        "ABOVE",
                                                        "BELOW",
                                                        "USE_OVERLAY_STATES",
                                                        "NOT_READY",
                                                        "ALWAYS_COLOR",
                                                        "FLASHING",
                                                        "TABSTOP",
                                                        "ACTIVE",
                                                        "TOGGLE",
                                                        "SMOOTH_TEXT",
                                                        "NO_FLUSH",
                                                        "DESTROYED"};

struct StatusSet {
    std::bitset<status_names.size()> bits;

    bool has(Status status) const { return bits[static_cast<std::size_t>(status)]; }
    void set(Status status, bool on = true) { bits[static_cast<std::size_t>(status)] = on; }
};

// These index arrays.
enum State : std::uint8_t { enabled_state, disabled_state, hilite_state };
enum Part : std::uint8_t {
    own_part,
    list_up_part,
    list_down_part,
    list_slider_part,
    thumb_part,
    combo_button_part,
    combo_entry_part,
    combo_list_part
};
constexpr std::size_t states = 3, parts = 8;

struct DrawSlot {
    std::string image; // empty for none
    Pixel color = 0, border = 0;
    std::size_t line = 0;
};
using DrawData = std::array<DrawSlot, 9>;

struct TextColors {
    Pixel color = 0, shadow = 0;
};

struct EntryData {
    int most_characters = 255;
    bool secret = false, digits_only = false, alphanumeric_only = false, ascii_only = false;
};

struct ListData {
    int capacity = 100;
    bool scrolls_to_new = false, scrolls_if_at_end = false, purges = false, has_scroll_bar = false, multiple = false,
         forces_selection = false;
    std::vector<int> column_percents{100};
};

struct TabData {
    enum Edge : std::uint8_t { top = 3, right, left, bottom };
    int orientation = 1; // 0 centred, 1 at the start of its edge, 2 at the end
    int edge = top;
    Size tab;
    int count = 0, pane_border = 0;
    std::bitset<8> disabled;
};

// A field as it was written, with its spacing made regular.
struct Statement {
    std::string name, value;
    std::size_t line = 0;
    std::size_t start = 0, value_start = 0, end = 0; // of the name, the value and the `;`, in the file's plain text
};

struct WindowDefinition {
    WindowType type = WindowType::user;
    std::size_t line = 0;
    ScreenRect rect; // on a screen of `resolution`
    Size resolution{800, 600};
    std::string name;
    StatusSet status;
    bool tracks_mouse = false;
    std::string system_callback, input_callback, tooltip_callback, draw_callback;
    std::optional<FontChoice> font;
    std::string header_template, text, tooltip_text;
    int tooltip_delay = -1;
    std::array<TextColors, states> text_colors{};
    std::array<std::array<std::shared_ptr<const DrawData>, states>, parts> draw_data; // null where there is none
    ScreenPoint image_offset;

    std::optional<bool> centred; // static text
    int radio_group = 0;
    int least_value = 0, most_value = 1;
    EntryData entry; // also of a combo box
    ListData list;
    bool editable = false;
    int rows_shown = 5;
    TabData tabs;

    std::vector<Statement> statements;
    std::vector<WindowDefinition> children;

    // Of the field's last statement, or else of the window.
    std::size_t line_of(std::string_view field) const;
};

struct Layout {
    std::string file;
    std::string on_init, on_update, on_shutdown;
    std::vector<WindowDefinition> roots;
    // What the game would crash on, and what it passes over though the author cannot have meant it.
    std::vector<Error> errors, warnings;

    // In the file's order, with a depth of 1 for a root.
    void for_each_window(const std::function<void(const WindowDefinition&, int depth)>& visit) const;
};

bool is_layout(const File& file);
// Reads on after an error wherever it can, so that all of them are found.
Layout read_layout(const File& file);
// Fails with the first error.
Result<Layout> parse_layout(const File& file);

} // namespace craterline::generals
