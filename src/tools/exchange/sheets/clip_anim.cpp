#include "tools/exchange/sheets/clip_anim.hpp"

#include "base/grid.hpp"
#include "formats/starcraft/art/anim_writer.hpp"

namespace craterline::sheets {
namespace {

using Layers = std::vector<Image>;

unsigned brightness(Pixel p) { return std::max({red_of(p), green_of(p), blue_of(p)}); }

// DXT1 keeps a transparent texel exactly black, where a black one could take on some of its neighbours' light.
Pixel light_or_hole(Pixel color) { return brightness(color) == 0 ? 0 : opaque(color); }

Layers picture_layers(const ClipPlan& plan, std::size_t frame) {
    Layers layers{plan.sheet->canvas_of(frame)};
    for (Pixel& texel : layers[0].pixels()) { texel = alpha_of(texel) == 0 ? 0 : texel; }
    if (plan.mask) {
        Image mask = plan.mask->canvas_of(frame);
        // A mask fades where the outline does. As a share of what is covered, it leaves no uncoloured rim there.
        for (std::size_t i = 0; Pixel & texel : mask.pixels()) {
            const unsigned covered = alpha_of(layers[0].pixels()[i++]);
            const unsigned share = covered == 0 ? 0 : std::min(brightness(texel) * alpha_of(texel) / covered, 255U);
            texel = light_or_hole(share * 0x010101U);
        }
        layers.push_back(std::move(mask));
    }
    if (plan.glow) {
        layers.push_back(plan.glow->canvas_of(frame));
        for (Pixel& texel : layers.back().pixels()) { texel = light_or_hole(premultiply(texel)); }
    }
    return layers;
}

Layers shadow_layers(const ClipPlan& plan, std::size_t frame) {
    Layers layers{(plan.shadow ? plan.shadow : plan.sheet)->canvas_of(frame)};
    for (Pixel& texel : layers[0].pixels()) { texel = rgba(0, 0, 0, alpha_of(texel)); }
    return layers;
}

TexelRect drawn_part(const Layers& layers) {
    const Size size = layers[0].size();
    TexelRect part{size.width, size.height, 0, 0};
    for_each_point(TexelRect::of(size), [&](TexelPoint at) {
        if (std::ranges::all_of(layers, [&](const Image& layer) { return layer.at(at.x, at.y) == 0; })) { return; }
        part = {std::min(part.left, at.x), std::min(part.top, at.y), std::max(part.right, at.x + 1),
                std::max(part.bottom, at.y + 1)};
    });
    return part.empty() ? TexelRect() : part;
}

// A DXT block's colours are fitted to all its texels alike, so that of one which hardly shows would tinge the outline.
void recolor_faint_texels(Image& image) {
    for_each_point(TexelRect::of(dxt_blocks_over(image.size())), [&](TexelPoint place) {
        const TexelRect block = TexelRect::at(place * dxt_block_side, {dxt_block_side, dxt_block_side})
                                    .clipped(TexelRect::of(image.size()));
        Pixel strongest = 0;
        for_each_point(block, [&](TexelPoint at) { strongest = std::max(strongest, image.at(at.x, at.y)); });
        for_each_point(block, [&](TexelPoint at) {
            Pixel& texel = image.at(at.x, at.y);
            if (alpha_of(texel) * 12 < alpha_of(strongest)) {
                texel = rgba(red_of(strongest), green_of(strongest), blue_of(strongest), alpha_of(texel));
            }
        });
    });
}

// Its place is from the anchor.
NewAnimImage::Frame billboard_image_of(Layers layers, Anchor anchor, bool mirrored, int growth) {
    if (mirrored) {
        anchor.x = layers[0].width() - anchor.x;
        for (Image& layer : layers) {
            for (int y = 0; y < layer.height(); ++y) {
                std::ranges::reverse(std::span(layer.view().row(y), layer.width()));
            }
        }
    }
    const TexelRect part = drawn_part(layers);
    // Between texels, an anchor would blur them all. A half always goes down, whatever error a pivot has.
    const TexelPoint whole{floor_to_int(anchor.x + 0.49), floor_to_int(anchor.y + 0.49)};
    const Size size{part.width() * growth, part.height() * growth};
    NewAnimImage::Frame frame{TexelRect::at((part.corner() - whole) * growth, size), {}};
    for (const Image& layer : layers) {
        Image& grown = frame.layers.emplace_back(size);
        for_each_point(TexelRect::of(size), [&](TexelPoint at) {
            grown.at(at.x, at.y) = layer.at(part.left + at.x / growth, part.top + at.y / growth);
        });
    }
    recolor_faint_texels(frame.layers[0]);
    return frame;
}

Result<ByteBuffer> anim_of(const ClipPlan& plan, std::vector<NewAnimImage::Plane> layers,
                           Layers (*layers_of)(const ClipPlan&, std::size_t), TexelPoint shift) {
    const int growth = hd_texels_per_pixel / plan.scale;
    NewAnimImage image{{}, std::move(layers), {}};
    TexelPoint reach;
    for (const std::vector<std::size_t>& step : plan.steps) {
        for (const Facing facing : plan.facings) {
            const SheetFrame& source = plan.sheet->frames[step[facing.drawn]];
            const Anchor middle{source.canvas.width / 2.0, source.canvas.height / 2.0};
            image.frames.push_back(billboard_image_of(layers_of(plan, step[facing.drawn]),
                                                      plan.anchor.value_or(source.pivot.value_or(middle)),
                                                      facing.mirrored, growth));
            TexelRect& place = image.frames.back().in_box;
            place = place.moved(shift * growth);
            reach = {std::max({reach.x, -place.left, place.right}), std::max({reach.y, -place.top, place.bottom})};
        }
    }
    image.box = {2 * reach.x, 2 * reach.y};
    for (NewAnimImage::Frame& frame : image.frames) { frame.in_box = frame.in_box.moved(reach); }

    Result<AnimWriter> writer = AnimWriter::create(hd_texels_per_pixel, {});
    const Result<void> added = writer ? writer->add(image) : fail(writer.error());
    if (!added) { return fail(error_in(plan.sheet->file, added.error().cause)); }
    return std::move(*writer).finish();
}

} // namespace

Result<ByteBuffer> picture_anim(const ClipPlan& plan) {
    std::vector<NewAnimImage::Plane> layers{{"diffuse", DxtFormat::dxt5}};
    if (plan.mask) { layers.push_back({"teamcolor", DxtFormat::dxt1}); }
    if (plan.glow) { layers.push_back({"emissive", DxtFormat::dxt1}); }
    return anim_of(plan, std::move(layers), picture_layers, {});
}

Result<ByteBuffer> shadow_anim(const ClipPlan& plan) {
    return anim_of(plan, {{"diffuse", DxtFormat::dxt5}}, shadow_layers, plan.drop_shadow.value_or(TexelPoint()));
}

} // namespace craterline::sheets
