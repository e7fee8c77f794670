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

Shape head(vec2 tip, vec2 way, float size) {
    const vec2 back = tip - unit(way) * size;
    const vec2 side = unit(vec2{-way.y, way.x}) * (size * 0.8F);
    return polygon({tip, back + side, back - side});
}

Shape figure() {
    return disc({0, -9.5F}, 5.5F) |
           polygon({{-6, -2.5F}, {6, -2.5F}, {10.5F, 2}, {10.5F, 15}, {-10.5F, 15}, {-10.5F, 2}});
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
    return {command("IconMove", green, stroke({{-11, 11}, {4, -4}}, 7.5F) | head({15, -15}, {1, -1}, 17)),
            command("IconAttack", red, ring({}, 12.5F, 3.6F) | sights | disc({}, 2.8F)),
            command("IconStop", red, box(-15.5F, -15.5F, 15.5F, 15.5F, 9) - box(-10, -2.8F, 10, 2.8F)),
            command("IconHold", amber, shield.grown(-5), shield - shield.grown(-2.8F)),
            command("IconPatrol", green, circuit),
            command("IconRally", amber, polygon({{-4, -16}, {17, -16}, {11, -8}, {17, 0}, {-4, 0}}),
                    box(-8.5F, -17, -5, 14) | box(-14, 13, 0.5F, 17, 1.5F)),
            command("IconCancel", red, stroke({{-11, -11}, {11, 11}}, 7) | stroke({{-11, 11}, {11, -11}}, 7)),
            command("IconCloak", blue, ((eye - eye.grown(-3)) | disc({}, 5)) - slash.grown(1.5F), slash),
            command("IconHallucinate", violet, stripes(figure().moved({7, -2}), 4.5F).grown(0.3F) - front.grown(1.5F),
                    front),
            {"IconOre", {20, 20}, ore},
            {"IconGas", {20, 20}, gas},
            {"IconSupply", {20, 20}, supply}};
}

} // namespace craterline::gui_art
