#pragma once

#include <deque>
#include <filesystem>

#include "base/error.hpp"
#include "base/image.hpp"
#include "base/input.hpp"
#include "tools/browser/outline.hpp"
#include "tools/browser/table.hpp"

namespace craterline::browse {

struct Control {
    enum class Kind : std::uint8_t { choice, toggle, slider };

    Kind kind = Kind::choice;
    std::string label;
    char key = 0; // steps it on, and with Shift back
    std::vector<std::string> choices;
    int most = 1;
    int value = 0;
    bool lasts = false; // from one file to the next

    bool is_on() const { return value != 0; }
    const std::string& chosen() const { return choices[value]; }
};

// How a node of a tree is listed.
struct NodeLook {
    std::string name, detail;
    Pixel color = 0;
    bool faint = false; // and with a hollow mark
};

struct Tree {
    Outline outline;
    std::vector<NodeLook> nodes;
    std::optional<std::size_t> selected;
    int revision = 0; // rises when its nodes' looks change
};

// What a drag would do where the pointer is.
enum class Cursor : std::uint8_t { arrow, move, across, down, falling, rising };

struct Export {
    std::string label;
    std::string ending; // of the suggested name
    std::function<Result<void>(const std::filesystem::path&)> write;
};

// What is shown of one file, with no toolkit in it: any of a picture that takes input, controls, tables and a tree.
class Preview {
public:
    Preview() = default;
    Preview(const Preview&) = delete;
    Preview& operator=(const Preview&) = delete;
    virtual ~Preview() = default;

    std::string summary;
    std::vector<Error> warnings;
    std::string all_clear; // said in place of warnings, where those come and go and so keep their room
    std::optional<std::string> wanted_entry; // the catalogue's path of one that the user has asked for
    std::deque<Control> controls;            // these two hand out references that last
    std::deque<Table> tables;
    std::optional<Tree> tree;
    std::vector<Export> exports;
    bool has_picture = false;
    bool takes_tab = false;       // in its picture; Shift+Tab still moves the focus
    bool outlasts_faults = false; // it stays, under the error, when its file is saved with one
    bool needs_drawing = true;

    // Null when it has none of that label.
    Control* control(std::string_view label);
    void set(Control& control, int value);
    void select(Table& table, std::size_t row);
    virtual void select_node(std::size_t /*node*/) {}
    // Its mark was clicked.
    virtual void toggle_node(std::size_t node) { select_node(node); }
    // A control's key, or else input to the picture.
    void handle(const InputEvent& event);

    // Sizes are real pixels, and `density` is those to a point.
    virtual void resize(Size /*canvas*/, double /*density*/) {}
    virtual void pass(double /*seconds*/) {}
    virtual Result<void> draw(ImageView /*canvas*/) { return {}; }
    // Premultiplied, and best near that size. Empty where it has none.
    virtual Result<Image> thumbnail(Size /*size*/) { return Image(); }
    virtual Cursor cursor() const { return Cursor::arrow; }
    // Of what is under the pointer, or else of what the user can do.
    virtual std::string status() const { return {}; }
    // Other files on disk that it shows something of.
    virtual std::vector<std::filesystem::path> sources() const { return {}; }
    // Takes the settings and the place that the user had in the same file before it was read again.
    virtual void carry_on_from(const Preview& earlier);
    // Takes the value of a control of the same label, if it has such a value.
    void adopt(const Control& other);

protected:
    Control& add_choice(std::string label, char key, std::vector<std::string> choices, bool lasts = false);
    Control& add_toggle(std::string label, char key, bool lasts = false);
    Control& add_slider(std::string label, int most);
    // `picture` gives straight pixels.
    void offer_picture(std::string label, std::string ending, std::function<Result<Image>()> picture);
    // Each is kept once.
    Warn warner();

    virtual void changed(const Control& /*control*/) {}
    virtual void row_selected(const Table& /*table*/) {}
    virtual void take(const InputEvent& /*event*/) {}
    virtual bool takes_text() const { return false; }
};

using PreviewResult = Result<std::unique_ptr<Preview>>;

} // namespace craterline::browse
