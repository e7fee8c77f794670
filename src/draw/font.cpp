#include "draw/font.hpp"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H
#include <hb-ft.h>

#include "base/grid.hpp"

namespace craterline {
namespace {

template <class T, auto Destroy>
using Owned = std::unique_ptr<T, decltype([](T* owned) { Destroy(owned); })>;

using Coverage = Grid<std::uint8_t, ScreenPixels>;

constexpr int widest_label = 4096;

int whole_pixels(long sixty_fourths) { return static_cast<int>((sixty_fourths + 32) >> 6); }

void stamp(const FT_GlyphSlotRec& glyph, ScreenPoint pen, Coverage& coverage) {
    const FT_Bitmap& bitmap = glyph.bitmap;
    if (bitmap.pixel_mode != FT_PIXEL_MODE_GRAY) { return; }
    const ScreenPoint corner{pen.x + glyph.bitmap_left, pen.y - glyph.bitmap_top};
    const auto area = ScreenRect::at(corner, {static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)});
    for_each_point(area.clipped(coverage.bounds()), [&](ScreenPoint at) {
        coverage[at] = std::max(coverage[at], bitmap.buffer[(at.y - corner.y) * bitmap.pitch + at.x - corner.x]);
    });
}

Image outlined(const Coverage& coverage, int thickness) {
    Image image(coverage.size());
    for_each_point(coverage.bounds(), [&](ScreenPoint at) {
        unsigned outline = 0;
        for_each_point(ScreenRect::at(at, {1, 1}).grown(thickness).clipped(coverage.bounds()),
                       [&](ScreenPoint near) { outline = std::max<unsigned>(outline, coverage[near]); });
        image.at(at.x, at.y) = over(scale(white, coverage[at]), rgba(0, 0, 0, outline * 3 / 4));
    });
    return image;
}

} // namespace

struct Font::Face {
    FT_Library library = nullptr;
    FT_Face face = nullptr; // freed with the library

    Face() = default;
    Face(const Face&) = delete;
    Face& operator=(const Face&) = delete;
    ~Face() { FT_Done_FreeType(library); }
};

Font::Font(std::unique_ptr<Face> face) : face_(std::move(face)) {}
Font::Font(Font&&) noexcept = default;
Font& Font::operator=(Font&&) noexcept = default;
Font::~Font() = default;

Result<Font> Font::open(const std::string& pattern) {
    const Owned<FcConfig, FcConfigDestroy> config(FcInitLoadConfigAndFonts());
    const Owned<FcPattern, FcPatternDestroy> wanted(FcNameParse(reinterpret_cast<const FcChar8*>(pattern.c_str())));
    if (!config || !wanted) { return fail(error_in(pattern, "fontconfig cannot look for this font")); }
    FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult outcome = FcResultNoMatch;
    const Owned<FcPattern, FcPatternDestroy> match(FcFontMatch(config.get(), wanted.get(), &outcome));
    FcChar8* file = nullptr;
    if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &file) != FcResultMatch) {
        return fail(error_in(pattern, "no font is installed"));
    }
    int index = 0;
    FcPatternGetInteger(match.get(), FC_INDEX, 0, &index);

    auto face = std::make_unique<Face>();
    const auto* path = reinterpret_cast<const char*>(file);
    if (FT_Init_FreeType(&face->library) != 0 || FT_New_Face(face->library, path, index, &face->face) != 0) {
        return fail(error_in(path, "FreeType cannot read this font"));
    }
    return Font(std::move(face));
}

Image Font::draw_label(std::string_view text, int size) {
    FT_Face face = face_->face;
    FT_Set_Pixel_Sizes(face, 0, size);
    const Owned<hb_font_t, hb_font_destroy> shaper(hb_ft_font_create_referenced(face));
    const Owned<hb_buffer_t, hb_buffer_destroy> buffer(hb_buffer_create());
    const auto length = static_cast<int>(std::min<std::size_t>(text.size(), widest_label));
    hb_buffer_add_utf8(buffer.get(), text.data(), length, 0, length);
    hb_buffer_guess_segment_properties(buffer.get());
    hb_shape(shaper.get(), buffer.get(), nullptr, 0);
    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), &count);

    long advance = 0;
    for (unsigned i = 0; i < count; ++i) { advance += places[i].x_advance; }
    const int outline = 1 + size / 24;
    const int ascent = whole_pixels(face->size->metrics.ascender);
    Coverage coverage({std::clamp(whole_pixels(advance), 0, widest_label) + 2 * outline + 1,
                       ascent - whole_pixels(face->size->metrics.descender) + 2 * outline});
    advance = 0;
    for (unsigned i = 0; i < count; ++i) {
        if (FT_Load_Glyph(face, glyphs[i].codepoint, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT) == 0) {
            stamp(*face->glyph,
                  {outline + whole_pixels(advance + places[i].x_offset),
                   outline + ascent - whole_pixels(places[i].y_offset)},
                  coverage);
        }
        advance += places[i].x_advance;
    }
    return outlined(coverage, outline);
}

} // namespace craterline
