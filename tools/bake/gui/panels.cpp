#include "pictures.hpp"

namespace craterline::gui_art {
namespace {

void slab(Relief& art, const Shape& outline) {
    art.glow(outline, gap.color, 1, 0.4F);
    art.plate(outline.grown(-1), gunmetal, 2.6F, 2.6F);
}

void well(Relief& art, const Shape& inside) {
    art.plate(inside.grown(2), dark_metal, -2, 2);
    art.plate(inside, glass);
}

void hazard(Relief& art, const Shape& area) {
    art.plate(area, {{22, 22, 22}, 1}, -0.4F, 0.6F);
    art.plate(stripes(area.grown(-0.6F), 12), {{198, 130, 36}, 1, 0.1F});
}

void light_bar(Relief& art, float left, float right, float y) {
    art.plate(box(left - 2, y - 2.5F, right + 2, y + 2.5F, 1.5F), gap, -0.8F);
    art.lamp(box(left, y - 1, right, y + 1), amber);
}

void vents(Relief& art, float left, float top) {
    for (int slot = 0; slot < 4; ++slot) {
        const float x = left + 7.0F * slot;
        art.plate(stroke({{x + 6, top}, {x, top + 14}}, 3.2F), gap, -1.2F);
    }
}

// A frame around a sunken face, with room above for a title and below for buttons.
void dialog(Relief& art, float header, float footer) {
    const float right = art.width();
    const float bottom = art.height();
    slab(art, art.whole(16));
    const Shape face = box(12, header, right - 12, bottom - footer, 7);
    art.plate(face.grown(1.5F), gap, -2, 1.5F);
    art.plate(face, {{31, 35, 40}, 0.45F, 0.18F});
    for (const float x : {13.0F, right - 13}) {
        art.bolt({x, 15});
        art.bolt({x, bottom - 15});
    }
    for (const float x : {6.5F, right - 6.5F}) {
        for (const float y : {header + 30, bottom - footer - 30}) {
            art.plate(box(x - 6, y - 0.6F, x + 6, y + 0.6F), gap, -0.6F, 0.6F);
        }
    }
    if (header > 40) {
        const float end = right < 400 ? 66 : 96;
        art.plate(polygon({{end, 9}, {right - end, 9}, {right - end - 14, header - 9}, {end + 14, header - 9}}),
                  {{22, 25, 29}, 0.3F, -0.2F}, -1.5F, 1.5F);
        light_bar(art, end + 24, right - end - 24, header - 8);
        vents(art, 28, 21);
        vents(art, right - 55, 21);
    } else {
        light_bar(art, right / 2 - 70, right / 2 + 70, header / 2 + 1);
    }
    const float middle = bottom - footer / 2;
    if (footer > 40) {
        hazard(art, box(right / 2 - 40, middle - 5, right / 2 + 40, middle + 5, 2));
    } else {
        hazard(art, box(28, middle - 4, right - 28, middle + 3, 2));
    }
}

void minimap_panel(Relief& art) {
    slab(art, art.whole(9));
    well(art, box(12, 16, 180, 184));
    light_bar(art, 66, 126, 8.5F);
    hazard(art, box(24, 6, 56, 11));
    hazard(art, box(136, 6, 168, 11));
    for (const float x : {12.0F, 180.0F}) { art.bolt({x, 9}); }
}

void selection_panel(Relief& art) {
    slab(art, box(0, 0, 560, 140, 14));
    well(art, box(20, 9, 540, 111, 4));
    for (const float x : {10.5F, 549.5F}) {
        art.bolt({x, 20});
        art.bolt({x, 104});
        art.plate(box(x - 2.5F, 42, x + 2.5F, 82, 1.5F), gap, -0.8F);
        art.lamp(box(x - 1, 44, x + 1, 80), amber);
    }
}

void command_panel(Relief& art) {
    slab(art, art.whole(9));
    art.plate(box(9, 17, 235, 187, 2), dark_metal, -1.5F, 1.5F);
    for_each_point(TexelRect::of({4, 3}), [&](TexelPoint cell) {
        const Shape socket = box(0, 0, 52, 52, 2).moved({12.0F + 56 * cell.x, 20.0F + 56 * cell.y});
        art.plate(socket.grown(0.7F), {{19, 22, 26}, 0.25F, -0.25F}, -1.6F, 1.6F);
        art.plate(stripes(socket.grown(-17), 6), {{28, 32, 37}, 0, 0});
    });
    light_bar(art, 82, 162, 10);
    hazard(art, box(26, 7, 70, 13));
    hazard(art, box(174, 7, 218, 13));
    for (const float x : {13.0F, 231.0F}) { art.bolt({x, 10}); }
}

void resource_panel(Relief& art) {
    slab(art, box(0, -20, 520, 38, 14));
    for (const auto& [left, right] : {std::pair{22.F, 116.F}, {124.F, 218.F}, {226.F, 332.F}, {340.F, 414.F}}) {
        well(art, box(left, 6, right, 30, 3));
    }
    art.bolt({12, 14});
}

void sandbox_panel(Relief& art) {
    slab(art, box(-20, 0, 192, 256, 12));
    art.plate(box(5, 34, 184, 247, 5), {{31, 35, 40}, 0.45F, 0.18F}, -2, 1.5F);
    light_bar(art, 46, 142, 30);
    for (const float x : {12.0F, 176.0F}) { art.bolt({x, 18}); }
}

// Unworn, since every web page carries it, and wear does not compress.
void observer_panel(Relief& art) {
    slab(art, art.whole(9));
    art.plate(art.whole(6).grown(-5), {{31, 35, 40}, 0, 0.18F}, -2, 1.5F);
}

Picture dialog_picture(const char* name, Size size, float header, float footer) {
    return {name, size, [=](Relief& art) { dialog(art, header, footer); }};
}

} // namespace

Pictures panels() {
    const auto frame = [](Relief& art) {
        slab(art, art.whole(4));
        art.plate(art.whole().grown(-4), glass, -1.5F);
    };
    return {dialog_picture("PanelOptions", {680, 480}, 56, 64),
            dialog_picture("PanelSetup", {660, 480}, 56, 64),
            dialog_picture("PanelFiles", {560, 490}, 56, 64),
            dialog_picture("PanelResult", {480, 340}, 68, 64),
            dialog_picture("PanelPause", {320, 412}, 56, 28),
            dialog_picture("PanelMain", {320, 488}, 28, 28),
            {"PanelMinimap", {192, 192}, minimap_panel},
            {"PanelSelection", {560, 116}, selection_panel},
            {"PanelCommands", {244, 192}, command_panel},
            {"PanelResources", {500, 38}, resource_panel},
            {"PanelSandbox", {192, 256}, sandbox_panel},
            {"PanelUnit", {372, 154}, observer_panel},
            {"PanelReview", {372, 460}, observer_panel},
            {"FramePreview", {268, 268}, frame},
            {"FramePortrait", {82, 82}, frame}};
}

} // namespace craterline::gui_art
