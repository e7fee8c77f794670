#include "io/recording/stored_mosaic.hpp"

#include "recording_generated.h"

namespace craterline::recording {
namespace {

bool read_pieces(const stored::Mosaic& from, Mosaic& mosaic) {
    const auto& texels = *from.texels();
    if (from.pieces()->size() > limits::mosaic_pieces || texels.size() > limits::mosaic_texels) { return false; }
    std::size_t next = 0;
    for (const stored::Piece* piece : *from.pieces()) {
        const Size size{piece->width(), piece->height()};
        if (size.area() > texels.size() - next) { return false; }
        for (Pixel& texel : mosaic.pieces.emplace_back(size).pixels()) { texel = texels.Get(next++); }
    }
    return true;
}

bool read_stacks(const stored::Mosaic& from, Mosaic& mosaic) {
    const auto& placings = *from.placings();
    if (from.stacks()->size() > mosaic.tiles.size().area() || placings.size() > limits::mosaic_placings) {
        return false;
    }
    std::size_t next = 0;
    for (const std::uint32_t count : *from.stacks()) {
        if (count > placings.size() - next) { return false; }
        std::size_t covered = 0;
        for (Mosaic::Placing& placing : mosaic.stacks.emplace_back(count)) {
            const stored::Placing& placed = *placings.Get(next++);
            placing = {placed.piece(), placed.x(), placed.y()};
            if (placing.piece >= mosaic.pieces.size() || mosaic.area_of(placing).empty()) { return false; }
            covered += mosaic.area_of(placing).size().area();
            if (covered > Mosaic::most_texels_on_a_tile) { return false; }
        }
    }
    return true;
}

std::optional<Mosaic::Animation> read_animation(const stored::Mosaic& from, std::size_t first, std::size_t count,
                                                const Mosaic& mosaic) {
    Mosaic::Animation animation;
    int until = 0;
    for (std::size_t index = first; index < first + count; ++index) {
        const stored::AnimationStep& step = *from.animation_steps()->Get(index);
        if (step.piece() >= mosaic.pieces.size() || step.ms() == 0 || step.ms() > limits::animation_step_ms) {
            return std::nullopt;
        }
        until += static_cast<int>(step.ms());
        animation.steps.push_back({step.piece(), until});
        if (mosaic.pieces[step.piece()].size() != mosaic.pieces[animation.steps[0].piece].size()) {
            return std::nullopt;
        }
    }
    return animation;
}

bool read_animations(const stored::Mosaic& from, Mosaic& mosaic) {
    if (from.animations() == nullptr) { return true; }
    const std::size_t steps = flatbuffers::VectorLength(from.animation_steps());
    if (steps > limits::mosaic_animation_steps) { return false; }
    std::size_t next = 0;
    for (const std::uint32_t count : *from.animations()) {
        if (count == 0 || count > limits::animation_steps || count > steps - next) { return false; }
        const std::optional<Mosaic::Animation> animation = read_animation(from, next, count, mosaic);
        if (!animation || !mosaic.animations.emplace(animation->steps[0].piece, *animation).second) { return false; }
        next += count;
    }
    return true;
}

bool read_figures(const stored::Mosaic& from, Mosaic& mosaic) {
    if (from.figures() == nullptr) { return true; }
    const std::size_t parts = flatbuffers::VectorLength(from.figure_parts());
    if (from.figures()->size() > limits::uprights || parts > limits::mosaic_placings + limits::uprights) {
        return false;
    }
    const MapRect farthest = MapRect().grown(limits::upright_side);
    std::size_t next = 0;
    for (const stored::Figure* kept : *from.figures()) {
        const MapRect box = MapRect::at({kept->left(), kept->top()}, {kept->width(), kept->height()});
        if (box.clipped(farthest) != box || std::max(box.width(), box.height()) > limits::upright_side ||
            kept->parts() == 0 || kept->parts() > parts - next) {
            return false;
        }
        Mosaic::Figure figure{box, Mosaic::Stack(kept->parts())};
        for (Mosaic::Placing& part : figure.parts) {
            const stored::Placing& placed = *from.figure_parts()->Get(next++);
            part = {placed.piece(), placed.x(), placed.y()};
            if (part.piece >= mosaic.pieces.size() || mosaic.area_of(part, figure).empty()) { return false; }
        }
        mosaic.figures.push_back(std::move(figure));
    }
    return true;
}

bool read_uprights(const stored::Mosaic& from, Mosaic& mosaic) {
    if (from.uprights() == nullptr) { return true; }
    if (from.uprights()->size() > limits::uprights) { return false; }
    for (const stored::Upright* kept : *from.uprights()) {
        const Mosaic::Upright upright{kept->figure(), {kept->x(), kept->y()}};
        if (upright.figure >= mosaic.figures.size()) { return false; }
        const MapRect area = mosaic.area_of(upright);
        if (area.clipped(area_of(mosaic.tiles.bounds())) != area) { return false; }
        mosaic.uprights.push_back(upright);
    }
    return std::ranges::is_sorted(mosaic.uprights, {}, [](const Mosaic::Upright& upright) { return upright.foot.y; }) &&
           !mosaic.excess_of_uprights();
}

// The lists that a map may lack.
struct MosaicExtras {
    explicit MosaicExtras(const Mosaic& mosaic) {
        for (const auto& [first, animation] : mosaic.animations) {
            animations.push_back(animation.steps.size());
            int since = 0;
            for (const auto& [piece, until] : animation.steps) {
                steps.emplace_back(piece, until - std::exchange(since, until));
            }
        }
        for (const auto& [box, stack] : mosaic.figures) {
            figures.emplace_back(box.left, box.top, box.width(), box.height(), stack.size());
            for (const Mosaic::Placing part : stack) { parts.emplace_back(part.piece, part.x, part.y); }
        }
        for (const auto& [figure, foot] : mosaic.uprights) { uprights.emplace_back(figure, foot.x, foot.y); }
    }

    std::vector<std::uint32_t> animations;
    std::vector<stored::AnimationStep> steps;
    std::vector<stored::Figure> figures;
    std::vector<stored::Placing> parts;
    std::vector<stored::Upright> uprights;
};

} // namespace

ByteBuffer store_mosaic(const Mosaic& mosaic) {
    std::vector<stored::Piece> pieces;
    std::vector<std::uint32_t> texels;
    for (const Image& piece : mosaic.pieces) {
        pieces.emplace_back(piece.width(), piece.height());
        texels.insert(texels.end(), piece.pixels().begin(), piece.pixels().end());
    }
    std::vector<std::uint32_t> stacks;
    std::vector<stored::Placing> placings;
    for (const Mosaic::Stack& stack : mosaic.stacks) {
        stacks.push_back(stack.size());
        for (const Mosaic::Placing placing : stack) { placings.emplace_back(placing.piece, placing.x, placing.y); }
    }
    const std::vector<std::uint16_t> tiles(mosaic.tiles.values().begin(), mosaic.tiles.values().end());
    flatbuffers::FlatBufferBuilder builder;
    const MosaicExtras extras(mosaic);
    const auto if_any = [](const auto& list) { return list.empty() ? nullptr : &list; };
    builder.Finish(stored::CreateMosaicDirect(builder, &pieces, &texels, &stacks, &placings, &tiles,
                                              if_any(extras.animations), if_any(extras.steps), if_any(extras.figures),
                                              if_any(extras.parts), if_any(extras.uprights)));
    return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

std::shared_ptr<const Mosaic> mosaic_of(Bytes stored_bytes, Size tiles) {
    if (!flatbuffers::Verifier(stored_bytes.data(), stored_bytes.size()).VerifyBuffer<stored::Mosaic>(nullptr)) {
        return nullptr;
    }
    const stored::Mosaic& from = *flatbuffers::GetRoot<stored::Mosaic>(stored_bytes.data());
    auto mosaic = std::make_shared<Mosaic>(Mosaic{.tiles = TileGrid<std::uint16_t>(tiles)});
    if (from.tiles()->size() != tiles.area() || !read_pieces(from, *mosaic) || !read_stacks(from, *mosaic) ||
        !read_animations(from, *mosaic) || !read_figures(from, *mosaic) || !read_uprights(from, *mosaic)) {
        return nullptr;
    }
    std::copy(from.tiles()->begin(), from.tiles()->end(), mosaic->tiles.values().begin());
    return std::ranges::max(mosaic->tiles.values()) < mosaic->stacks.size() ? mosaic : nullptr;
}

} // namespace craterline::recording
