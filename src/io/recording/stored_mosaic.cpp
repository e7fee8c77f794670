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
    builder.Finish(stored::CreateMosaicDirect(builder, &pieces, &texels, &stacks, &placings, &tiles));
    return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

std::shared_ptr<const Mosaic> mosaic_of(Bytes stored_bytes, Size tiles) {
    if (!flatbuffers::Verifier(stored_bytes.data(), stored_bytes.size()).VerifyBuffer<stored::Mosaic>(nullptr)) {
        return nullptr;
    }
    const stored::Mosaic& from = *flatbuffers::GetRoot<stored::Mosaic>(stored_bytes.data());
    auto mosaic = std::make_shared<Mosaic>(Mosaic{.tiles = TileGrid<std::uint16_t>(tiles)});
    if (from.tiles()->size() != tiles.area() || !read_pieces(from, *mosaic) || !read_stacks(from, *mosaic)) {
        return nullptr;
    }
    std::copy(from.tiles()->begin(), from.tiles()->end(), mosaic->tiles.values().begin());
    return std::ranges::max(mosaic->tiles.values()) < mosaic->stacks.size() ? mosaic : nullptr;
}

} // namespace craterline::recording
