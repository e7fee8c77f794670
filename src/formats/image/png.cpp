#include "formats/image/png.hpp"

#include <bit>
#include <optional>

#include <fmt/core.h>
#include <spng.h>
#include <zlib.h>

#include "base/limits.hpp"
#include "formats/byte_writer.hpp"

namespace craterline {
namespace {

using Context = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

Context reader_of(const File& file) {
    Context context(spng_ctx_new(0), spng_ctx_free);
    spng_set_image_limits(context.get(), limits::texture_side, limits::texture_side);
    spng_set_png_buffer(context.get(), file.bytes.data(), file.bytes.size());
    return context;
}

} // namespace

struct PngWriter::State {
    Context context{spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free};
    Sink sink;
    std::size_t bytes_per_pixel = 0;
    ByteBuffer row;
    std::optional<Error> error;

    void check(int status) {
        if (status != 0 && status != SPNG_EOI && !error) { error = error_in("PNG encoder", spng_strerror(status)); }
    }
};

PngWriter::PngWriter(Size size, PngChannels channels, Sink sink, PngEffort effort) : state_(std::make_unique<State>()) {
    state_->sink = std::move(sink);
    state_->bytes_per_pixel = channels == PngChannels::rgba ? 4 : 3;
    state_->row.resize(size.width * state_->bytes_per_pixel + 1); // the last pixel's alpha may spill

    spng_ctx* context = state_->context.get();
    const auto write = [](spng_ctx*, void* user, void* data, std::size_t count) -> int {
        auto* state = static_cast<State*>(user);
        const Result<void> written = state->sink({static_cast<const std::uint8_t*>(data), count});
        if (!written) { state->error = written.error(); }
        return written ? 0 : SPNG_IO_ERROR;
    };
    spng_set_png_stream(context, write, state_.get());
    if (effort == PngEffort::quickest) { // six times as fast as the defaults
        spng_set_option(context, SPNG_IMG_COMPRESSION_LEVEL, 1);
        spng_set_option(context, SPNG_IMG_COMPRESSION_STRATEGY, Z_RLE);
        spng_set_option(context, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_SUB);
    }

    spng_ihdr header{};
    header.width = size.width;
    header.height = size.height;
    header.bit_depth = 8;
    header.color_type = channels == PngChannels::rgba ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA : SPNG_COLOR_TYPE_TRUECOLOR;
    state_->check(spng_set_ihdr(context, &header));
    state_->check(spng_encode_image(context, nullptr, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));
}

PngWriter::~PngWriter() = default;

Result<void> PngWriter::write_rows(ConstImageView rows) {
    for (int y = 0; y < rows.height && !state_->error; ++y) {
        std::uint8_t* out = state_->row.data();
        const std::size_t step = state_->bytes_per_pixel;
        for (const Pixel pixel : std::span(rows.row(y), rows.width)) {
            out[0] = red_of(pixel);
            out[1] = green_of(pixel);
            out[2] = blue_of(pixel);
            out[3] = alpha_of(pixel);
            out += step;
        }
        state_->check(spng_encode_row(state_->context.get(), state_->row.data(), state_->row.size() - 1));
    }
    if (state_->error) { return fail(*state_->error); }
    return {};
}

ByteBuffer encode_png(ConstImageView straight, PngChannels channels, PngEffort effort) {
    ByteBuffer encoded;
    PngWriter writer(
        straight.size(), channels,
        [&](Bytes bytes) -> Result<void> {
            append_bytes(encoded, bytes);
            return {};
        },
        effort);
    if (!writer.write_rows(straight)) { encoded.clear(); }
    return encoded;
}

Size png_size(const File& file) {
    spng_ihdr header{};
    if (spng_get_ihdr(reader_of(file).get(), &header) != 0) { return {}; }
    return {static_cast<int>(header.width), static_cast<int>(header.height)};
}

Result<Image> decode_png(const File& file) {
    const Context context = reader_of(file);
    const auto refusal = [&](int status) {
        return fail(error_in(file.name, fmt::format("not a readable PNG: {}", spng_strerror(status))));
    };
    spng_ihdr header{};
    if (const int status = spng_get_ihdr(context.get(), &header); status != 0) { return refusal(status); }

    Image image({static_cast<int>(header.width), static_cast<int>(header.height)});
    const int status = spng_decode_image(context.get(), image.pixels().data(), image.pixels().size_bytes(),
                                         SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    if (status != 0) { return refusal(status); }
    for (Pixel& pixel : image.pixels()) {
        const auto [red, green, blue, alpha] = std::bit_cast<std::array<std::uint8_t, 4>>(pixel);
        pixel = rgba(red, green, blue, alpha);
    }
    return image;
}

ByteBuffer encode_indexed_png(const PaletteIndices& indices, const ColorTable& colors) {
    const Context context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    ByteBuffer encoded;
    const auto write = [](spng_ctx*, void* user, void* data, std::size_t count) -> int {
        append_bytes(*static_cast<ByteBuffer*>(user), {static_cast<const std::uint8_t*>(data), count});
        return 0;
    };
    spng_set_png_stream(context.get(), write, &encoded);
    spng_ihdr header{};
    header.width = indices.size().width;
    header.height = indices.size().height;
    header.bit_depth = 8;
    header.color_type = SPNG_COLOR_TYPE_INDEXED;
    spng_set_ihdr(context.get(), &header);

    spng_plte palette{};
    spng_trns alphas{};
    for (const Pixel color : colors) {
        alphas.type3_alpha[palette.n_entries] = alpha_of(color);
        spng_plte_entry& entry = palette.entries[palette.n_entries++];
        entry.red = red_of(color);
        entry.green = green_of(color);
        entry.blue = blue_of(color);
        if (alpha_of(color) != 255) { alphas.n_type3_entries = palette.n_entries; }
    }
    spng_set_plte(context.get(), &palette);
    if (alphas.n_type3_entries != 0) { spng_set_trns(context.get(), &alphas); }
    const Bytes rows = indices.values();
    if (spng_encode_image(context.get(), rows.data(), rows.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE) != 0) {
        encoded.clear();
    }
    return encoded;
}

PaletteIndices decode_png_indices(const File& file) {
    const Context context = reader_of(file);
    spng_ihdr header{};
    if (spng_get_ihdr(context.get(), &header) != 0 || header.color_type != SPNG_COLOR_TYPE_INDEXED ||
        header.bit_depth != 8) {
        return {};
    }
    PaletteIndices indices({static_cast<int>(header.width), static_cast<int>(header.height)});
    const std::span rows = indices.values();
    return spng_decode_image(context.get(), rows.data(), rows.size(), SPNG_FMT_PNG, 0) == 0 ? indices
                                                                                            : PaletteIndices();
}

} // namespace craterline
