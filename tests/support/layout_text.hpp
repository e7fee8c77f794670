#pragma once

#include <map>

#include <fmt/core.h>

#include "base/coordinates.hpp"

// Pieces of .wnd files, spelled as the game's editor spells them.
namespace craterline::test {

struct SlotText {
    std::string image = "NoImage";
    std::string color = "255 255 255 0", border = "255 255 255 0";
};

inline std::string draw_data(std::string_view field, const std::map<int, SlotText>& slots) {
    std::string text = fmt::format("  {}DRAWDATA =", field);
    for (int i = 0; i < 9; ++i) {
        const SlotText slot = slots.contains(i) ? slots.at(i) : SlotText();
        text += fmt::format(" IMAGE: {}, COLOR: {}, BORDERCOLOR: {}{}\n", slot.image, slot.color, slot.border,
                            i < 8 ? "," : ";");
    }
    return text;
}

// The fields come after a STATUS of ENABLED, which they may replace. The screen is 400x300.
inline std::string window(std::string_view type, std::string_view name, ScreenRect at, std::string_view fields = "",
                          std::string_view children = "") {
    return fmt::format(
        "WINDOW\n  WINDOWTYPE = {};\n  SCREENRECT = UPPERLEFT: {} {}, BOTTOMRIGHT: {} {}, CREATIONRESOLUTION: 400 "
        "300;\n"
        "  NAME = \"T.wnd:{}\";\n  STATUS = ENABLED;\n  STYLE = {}+MOUSETRACK;\n{}\n{}END\n",
        type, at.left, at.top, at.right, at.bottom, name, type, fields,
        children.empty() ? "" : fmt::format("  CHILD\n{}  ENDALLCHILDREN\n", children));
}

inline std::string layout_of(std::string_view windows) {
    return fmt::format(
        "FILE_VERSION = 2;\nSTARTLAYOUTBLOCK\n  LAYOUTINIT = Init;\n  LAYOUTUPDATE = \"Update\";\n  LAYOUTSHUTDOWN = "
        "[None];\nENDLAYOUTBLOCK\n{}",
        windows);
}

} // namespace craterline::test
