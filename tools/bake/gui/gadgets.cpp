#include <array>

#include "pictures.hpp"

namespace craterline::gui_art {
namespace {

struct ButtonStyle {
    const char* suffix;
    Paint face;
    float rise;
    Color mark{}; // of arrows and lamps
    bool shines = false;
};
using ButtonStyles = std::array<ButtonStyle, 4>;

constexpr ButtonStyle disabled{"Disabled", {{40, 42, 45}, 0.4F, 0.05F}, 0.5F, {66, 68, 70}};
constexpr ButtonStyle pushed{"Pushed", {{104, 62, 16}, 0.4F, -0.35F}, -1.5F, amber, true};
constexpr ButtonStyles plain_looks{{{"", {{58, 63, 69}, 0.9F, 0.3F}, 1.8F, {206, 140, 48}},
                                    {"Hilite", {{98, 92, 82}, 0.6F, 0.3F}, 1.8F, amber, true},
                                    pushed,
                                    disabled}};
constexpr ButtonStyles accent_looks{{{"", {{158, 96, 24}, 0.6F, 0.3F}, 1.8F, {255, 206, 120}},
                                     {"Hilite", {{196, 120, 26}, 0.6F, 0.3F}, 1.8F, {255, 214, 130}, true},
                                     pushed,
                                     disabled}};

void key_cap(Relief& art, const ButtonStyle& look, float cut) {
    art.glow(art.whole(cut), gap.color, 1, 0.4F);
    const Shape face = art.whole(cut).grown(-1.5F);
    art.plate(face, look.face, look.rise, 2);
    if (look.shines) {
        const Shape rim = art.whole(cut).grown(-0.3F) - face;
        art.glow(rim, amber, 0.25F, std::min(art.height() / 6, 7.0F));
        art.glow(rim, amber, 0.95F, 0.5F);
    }
}

void mark(Relief& art, const ButtonStyle& look, const Shape& shape) {
    art.plate(shape.grown(1), gap, -0.5F);
    look.shines ? art.lamp(shape, look.mark) : art.plate(shape, {look.mark});
}

void button(Relief& art, const ButtonStyle& look) {
    key_cap(art, look, art.height() / 5);
    if (art.height() < 30) { return; }
    const float middle = art.height() / 2;
    for (const float x : {11.0F, art.width() - 11}) {
        mark(art, look, box(x - 1.2F, middle * 0.62F, x + 1.2F, middle * 1.38F));
    }
}

// `way` is 1 for down and -1 for up.
void arrow_button(Relief& art, const ButtonStyle& look, float way) {
    key_cap(art, look, 2);
    mark(art, look,
         polygon({{-4.5F, -2.2F * way}, {4.5F, -2.2F * way}, {0, 3.2F * way}})
             .moved({art.width() / 2, art.height() / 2}));
}

void scroll_thumb(Relief& art, const ButtonStyle& look) {
    key_cap(art, look, 2);
    for (const float y : {7.5F, 11.0F, 14.5F}) { art.plate(box(6, y - 0.7F, 15, y + 0.7F), gap, -0.6F, 0.6F); }
}

void slider_thumb(Relief& art, const ButtonStyle& look) {
    const Shape pointer = polygon({{6.5F, 0}, {13, 5}, {13, 16}, {0, 16}, {0, 5}});
    art.glow(pointer, gap.color, 1, 0.4F);
    art.plate(pointer.grown(-0.5F), {look.face.color * 2.1F, 0.3F}, 1.2F, 1.5F);
    mark(art, look, box(5.7F, 5, 7.3F, 12.5F));
}

void field(Relief& art, const ButtonStyle& look) {
    art.plate(art.whole(), {look.shines ? amber * 0.85F : look.face.color * 1.15F, 0, -0.2F});
    art.plate(art.whole().grown(-1), glass, -1.5F, 0.4F);
}

void check_box(Relief& art, const ButtonStyle& look, bool checked) {
    field(art, look);
    if (!checked) { return; }
    const Shape tick = stroke({{5.5F, 11.5F}, {9.5F, 15.5F}, {16.5F, 6.5F}}, 3);
    look.shines ? art.lamp(tick, look.mark) : art.plate(tick, {look.mark * 1.2F});
}

void overlay(Relief& art, float wash) {
    const Shape rim = art.whole() - art.whole(2).grown(-1.6F);
    art.glow(art.whole(), amber * 0.6F, wash, 1);
    art.glow(rim, amber, 0.45F, 7);
    art.glow(rim, {255, 204, 110}, 1, 0.5F);
}

void selected_row(Relief& art) {
    art.plate(art.whole(), {{112, 70, 20}, 0, 0.25F});
    art.plate(box(0, 0, 2, art.height()), {amber, 0, 0});
}

} // namespace

Pictures gadgets() {
    Pictures all;
    const auto add = [&](const std::string& name, Size size, std::span<const ButtonStyle> looks, auto build) {
        for (const ButtonStyle& look : looks) {
            all.push_back({name + look.suffix, size, [=](Relief& art) { build(art, look); }, name == "Field"});
        }
    };
    const auto arrow = [](float way) {
        return [way](Relief& art, const ButtonStyle& look) { arrow_button(art, look, way); };
    };
    add("ButtonWide", {272, 44}, plain_looks, button);
    add("ButtonWideAccent", {272, 44}, accent_looks, button);
    add("Button", {160, 36}, plain_looks, button);
    add("ButtonAccent", {160, 36}, accent_looks, button);
    add("ButtonTool", {164, 28}, plain_looks, button);
    add("ButtonSmall", {72, 28}, plain_looks, button);
    add("ComboButton", {21, 28}, plain_looks, arrow(1));
    add("ScrollUp", {21, 22}, plain_looks, arrow(-1));
    add("ScrollDown", {21, 22}, plain_looks, arrow(1));
    add("ScrollThumb", {21, 22}, plain_looks, scroll_thumb);
    add("SliderThumb", {13, 16}, plain_looks, slider_thumb);
    const std::array unpushed{plain_looks[0], plain_looks[1], disabled};
    add("Field", {32, 28}, unpushed, field);
    add("Unchecked", {22, 22}, unpushed, [](Relief& art, const ButtonStyle& look) { check_box(art, look, false); });
    add("Checked", {22, 22}, unpushed, [](Relief& art, const ButtonStyle& look) { check_box(art, look, true); });
    all.push_back({"SliderOn", {5, 5}, [](Relief& art) { art.plate(art.whole(), {amber * 0.9F}, 0.3F, 0.5F); }});
    all.push_back({"SliderOff", {5, 5}, [](Relief& art) { art.plate(art.whole(), {gunmetal.color}, 0.3F, 0.5F); }});
    all.push_back({"SliderGroove", {260, 6}, [](Relief& art) { field(art, plain_looks[0]); }});
    all.push_back({"Row", {32, 20}, selected_row, true});
    all.push_back({"Cameo_hilited", {52, 52}, [](Relief& art) { overlay(art, 0.06F); }});
    all.push_back({"Cameo_push", {52, 52}, [](Relief& art) { overlay(art, 0.42F); }});
    return all;
}

} // namespace craterline::gui_art
