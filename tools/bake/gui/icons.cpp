#include <optional>

#include "pictures.hpp"

namespace craterline::gui_art {
namespace {

constexpr Color red{232, 72, 48};
constexpr Color green{112, 208, 96};
constexpr Color blue{96, 186, 250};
constexpr Color violet{186, 140, 250};

void emboss(Relief& art, const Shape& shape, Color color) {
    art.glow(shape.grown(0.6F), gap.color, 0.85F, 1.2F);
    art.plate(shape, {color, 0.3F, 0.2F}, 1, 1.3F);
}

// Shapes are centred on the origin. The top left corner is left free for the hotkey's letter.
Picture command(const char* name, Color color, const Shape& main, const std::optional<Shape>& second = {}) {
    return {name, {52, 52}, [=](Relief& art) {
                const vec2 centre{27, 27.5F};
                art.plate(art.whole(), gap);
                art.plate(art.whole(2).grown(-0.5F), {{44, 49, 56}, 0.6F, 0.35F}, 1.6F, 1.8F);
                art.glow(disc(centre, 4), color, 0.22F, 22);
                if (second) { emboss(art, second->moved(centre), steel.color); }
                emboss(art, main.moved(centre), color);
            }};
}

// A badge beside the pointer, with a dark rim that parts it from any ground. Its shape is one of a command's.
Picture cursor(const char* name, Color color, const Shape& shape) {
    return {name, {28, 28}, [=](Relief& art) {
                const Shape small = shape.scaled(0.64F).moved({14, 14});
                art.glow(small.grown(1.3F), gap.color, 1, 0.8F);
                art.plate(small, {color * 1.1F, 0, 0.15F});
            }};
}

Shape head(vec2 tip, vec2 way, float size) {
    const vec2 back = tip - unit(way) * size;
    const vec2 side = unit(vec2{-way.y, way.x}) * (size * 0.8F);
    return polygon({tip, back + side, back - side});
}

Shape figure() {
    return disc({0, -9.5F}, 5.5F) |
           polygon({{-6, -2.5F}, {6, -2.5F}, {10.5F, 2}, {10.5F, 15}, {-10.5F, 15}, {-10.5F, 2}});
}

Shape burst(vec2 centre, float radius) {
    constexpr int corners = 16;
    std::vector<vec2> outline;
    for (int corner = 0; corner < corners; ++corner) {
        const float angle = 2 * pi * static_cast<float>(corner) / corners;
        outline.push_back(centre + vec2{std::sin(angle), std::cos(angle)} * (corner % 2 == 0 ? radius : radius / 2));
    }
    return polygon(outline);
}

// The mark of an upgrade, in the corner that the key leaves free.
Shape chevrons() {
    const Shape chevron = stroke({{10, -11}, {15, -16}, {20, -11}}, 2.8F);
    return chevron.moved({0, -3}) | chevron.moved({0, 3});
}

Shape crystal(vec2 foot, vec2 tip, float width) {
    const vec2 side = unit(vec2{foot.y - tip.y, tip.x - foot.x}) * (width / 2);
    const vec2 shoulder = foot + (tip - foot) * 0.7F;
    return polygon({foot + side * 0.6F, shoulder + side, tip, shoulder - side, foot - side * 0.6F});
}

void ore(Relief& art) {
    for (const Shape& each :
         {crystal({7, 18}, {1, 7}, 5.5F), crystal({13, 18}, {19, 6}, 5.5F), crystal({10, 19}, {10, 0.5F}, 7.5F)}) {
        art.plate(each, {blue}, 1.6F, 3);
    }
}

void gas(Relief& art) {
    art.plate(disc({10, 12.5F}, 6.5F) | polygon({{10, 0.5F}, {15.5F, 9}, {10, 16}, {4.5F, 9}}), {green}, 2, 3);
}

void supply(Relief& art) { art.plate(figure().scaled(0.6F).moved({10, 10}), {amber * 0.95F}, 1, 1.5F); }

} // namespace

Pictures icons() {
    const Shape sights = (box(-1.6F, -18, 1.6F, 18) | box(-18, -1.6F, 18, 1.6F)) - disc({}, 7);
    const Shape shield = polygon({{0, -17}, {14, -12}, {14, 2}, {9, 11}, {0, 18}, {-9, 11}, {-14, 2}, {-14, -12}});
    const Shape circuit = (ring({}, 12.5F, 4.2F) - box(-20, -3, -5, 7) - box(5, -7, 20, 3)) |
                          head({-13, 5}, {-0.1F, 1}, 8.5F) | head({13, -5}, {0.1F, -1}, 8.5F);
    const Shape eye = disc({0, 12}, 22) & disc({0, -12}, 22);
    const Shape slash = stroke({{-13, 14}, {13, -14}}, 3.2F);
    const Shape front = figure().scaled(0.95F).moved({-5, 2});
    const Shape arrow = stroke({{-11, 11}, {4, -4}}, 7.5F) | head({15, -15}, {1, -1}, 17);
    const Shape target = ring({}, 12.5F, 3.6F) | sights | disc({}, 2.8F);
    const Shape flag = polygon({{-4, -16}, {17, -16}, {11, -8}, {17, 0}, {-4, 0}});
    const Shape pole = box(-8.5F, -17, -5, 14) | box(-14, 13, 0.5F, 17, 1.5F);
    const Shape lob = (ring({-4, 8}, 15, 3) & box(-30, -30, 5, 8)) | head({10.5F, 2}, {0.6F, 1}, 8);
    const Shape dug_in = polygon({{-19, 17}, {-12, 7}, {6, 7}, {13, 17}, {8, 17}, {4, 12}, {-10, 12}, {-14, 17}}) |
                         disc({-3, 5}, 7) | stroke({{-3, 4}, {5, -14}}, 4);
    const Shape tank = box(-18, 8, 14, 17, 3) | box(-11, 0, 3, 7, 2) | box(0, 2, 17, 5);
    const Shape shell =
        polygon({{-3, -16}, {2, -10}, {4, -3}, {4, 11}, {-10, 11}, {-10, -3}, {-8, -10}}) | box(-11.5F, 13, 5.5F, 17);
    const Shape span = box(-12, 4, 12, 8) | head({-19, 6}, {-1, 0}, 10) | head({19, 6}, {1, 0}, 10);
    const Shape bolt = polygon({{3, -16}, {-13, 4}, {-4, 4}, {-8, 19}, {9, -2}, {0, -2}});
    const Shape wrench = (stroke({{-13, 13}, {5, -5}}, 7.5F) | disc({8, -8}, 10)) - stroke({{8, -8}, {18, -18}}, 7.5F);
    const Shape hammer = stroke({{-13, 14}, {5, -5}}, 6) | polygon({{1, -18}, {18, -1}, {10, 7}, {-7, -10}});
    const Shape crystals =
        crystal({-6, 16}, {-16, -4}, 9) | crystal({6, 16}, {16, -6}, 9) | crystal({0, 17}, {0, -18}, 12);
    const Shape corners = box(-16, -16, 16, 16) - box(-11, -11, 11, 11) - box(-20, -6, 20, 6) - box(-6, -20, 6, 20);
    return {command("IconMove", green, arrow),
            command("IconAttack", red, target),
            command("IconStop", red, box(-15.5F, -15.5F, 15.5F, 15.5F, 9) - box(-10, -2.8F, 10, 2.8F)),
            command("IconHold", amber, shield.grown(-5), shield - shield.grown(-2.8F)),
            command("IconPatrol", green, circuit),
            command("IconBombard", {250, 130, 40}, burst({9, 10}, 10.5F), lob.moved({2, -5})),
            command("IconDigIn", amber, box(12.5F, -16, 17.5F, -6) | head({15, 3}, {0, 1}, 9), dug_in),
            command("IconPackUp", green, box(7.5F, -11, 12.5F, -2) | head({10, -19}, {0, -1}, 9), tank),
            command("IconDamage", red, shell, chevrons()),
            command("IconArmour", blue, shield.scaled(0.88F).moved({-4, 3}), chevrons()),
            command("IconRange", amber, span, chevrons()),
            command("IconSpeed", green, bolt, chevrons()),
            command("IconRally", amber, flag, pole),
            command("IconCancel", red, stroke({{-11, -11}, {11, 11}}, 7) | stroke({{-11, 11}, {11, -11}}, 7)),
            command("IconCloak", blue, ((eye - eye.grown(-3)) | disc({}, 5)) - slash.grown(1.5F), slash),
            command("IconHallucinate", violet, stripes(figure().moved({7, -2}), 4.5F).grown(0.3F) - front.grown(1.5F),
                    front),
            cursor("CursorSelect", {225, 228, 230}, corners),
            cursor("CursorMove", green, arrow),
            cursor("CursorAttack", red, target),
            cursor("CursorPatrol", green, circuit),
            cursor("CursorBombard", {250, 130, 40}, burst({}, 18)),
            cursor("CursorGather", {232, 208, 72}, crystals),
            cursor("CursorBuild", amber, hammer),
            cursor("CursorRepair", amber, wrench),
            cursor("CursorRally", amber, flag | pole),
            cursor("CursorForbidden", red, ring({}, 14, 5) | stroke({{-9, 9}, {9, -9}}, 5)),
            {"IconOre", {20, 20}, ore},
            {"IconGas", {20, 20}, gas},
            {"IconSupply", {20, 20}, supply}};
}

} // namespace craterline::gui_art
