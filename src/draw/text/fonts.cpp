#include "draw/text/fonts.hpp"

#include <array>
#include <map>
#include <set>

#include <fmt/core.h>
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <hb.h>

#include "base/grid.hpp"
#include "base/text.hpp"
#include "draw/text/system_fonts.hpp"

namespace craterline {
namespace {

template <class T>
using Owned = std::shared_ptr<T>;

constexpr int widest_line = 8192;

struct Face {
    std::string family;
    FT_Face outlines = nullptr; // freed with the library
    Owned<hb_font_t> shaper;    // in the font's own units

    bool has(char32_t character) const { return FT_Get_Char_Index(outlines, character) != 0; }
    double in_pixels(long units, int em) const { return static_cast<double>(units) * em / outlines->units_per_EM; }
};

struct Glyph {
    const Face* face;
    unsigned index;
    ScreenPoint at;              // from the start of the baseline
    const Image* lent = nullptr; // in place of a face
};

// These have the same metrics, so nothing is amiss.
bool stands_for(std::string_view found, std::string_view wanted) {
    static const std::map<std::string, std::string> twins{{"arial", "liberation sans"},
                                                          {"times new roman", "liberation serif"},
                                                          {"courier new", "liberation mono"},
                                                          {"courier", "liberation mono"}};
    const auto twin = twins.find(folded(wanted));
    return folded(found) == folded(wanted) || (twin != twins.end() && twin->second == folded(found));
}

void stamp(ScreenPoint corner, Size size, Image& image, const auto& coverage_at) {
    for_each_point(ScreenRect::at(corner, size).clipped(ScreenRect::of(image.size())), [&](ScreenPoint at) {
        Pixel& pixel = image.at(at.x, at.y);
        pixel = std::max(pixel, coverage_at(at.x - corner.x, at.y - corner.y) * 0x01010101U);
    });
}

void stamp(const FT_GlyphSlotRec& glyph, ScreenPoint pen, Image& image) {
    const FT_Bitmap& bitmap = glyph.bitmap;
    if (bitmap.pixel_mode != FT_PIXEL_MODE_GRAY) { return; }
    stamp({pen.x + glyph.bitmap_left, pen.y - glyph.bitmap_top},
          {static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)}, image,
          [&](int x, int y) { return bitmap.buffer[y * bitmap.pitch + x]; });
}

} // namespace

class Fonts::Library {
public:
    explicit Library(const Warn& warn) : warn_(warn) {
        FT_Library opened = nullptr;
        FT_Init_FreeType(&opened);
        freetype_ = {opened, FT_Done_FreeType};
    }

    // Null when there is no font at all.
    const Face* named(const std::string& family, bool bold) {
        const auto [entry, added] = by_name_.try_emplace({family, bold});
        if (!added) { return entry->second; }
        const Face* face = match(family, bold, 0);
        if (face == nullptr || !stands_for(face->family, family)) {
            face = match("Liberation Sans", bold, 0);
            warn_once(family, face ? fmt::format("this font is not installed, so {} stands in for it", face->family)
                                   : "no font is installed");
        }
        return entry->second = face;
    }

    const Face* face_for(const FontStyle& style, char32_t character) {
        const Face* own = named(style.family, style.bold);
        if (character < 0x100 && (own == nullptr || own->has(character))) { return own; }
        const auto [entry, added] = by_character_.try_emplace({own, style.wide_family, character});
        if (!added) { return entry->second; }
        const Face* wide = style.wide_family.empty() ? own : named(style.wide_family, style.bold);
        const bool wide_is_installed = wide != nullptr && stands_for(wide->family, style.wide_family);
        std::vector faces{wide_is_installed ? wide : own, own};
        std::ranges::copy(fallbacks_, std::back_inserter(faces));
        const auto found =
            std::ranges::find_if(faces, [&](const Face* face) { return face != nullptr && face->has(character); });
        if (found != faces.end()) { return entry->second = *found; }
        const Face* other = match(style.family, false, character);
        if (other == nullptr || !other->has(character)) { return nullptr; }
        return entry->second = fallbacks_.emplace_back(other);
    }

    const SystemFonts::Lent* borrowed(const FontStyle& style, char32_t character) {
        const auto [entry, added] = borrowed_.try_emplace({character, style.em, style.bold});
        if (added) { entry->second = SystemFonts::lend(character, style.em, style.bold); }
        return entry->second ? &*entry->second : nullptr;
    }

    void load(std::string_view line) {
        hb_buffer_clear_contents(buffer_.get());
        hb_buffer_add_utf8(buffer_.get(), line.data(), static_cast<int>(line.size()), 0, static_cast<int>(line.size()));
    }

    std::vector<hb_glyph_info_t> characters_of(std::string_view line) {
        load(line);
        unsigned count = 0;
        const hb_glyph_info_t* characters = hb_buffer_get_glyph_infos(buffer_.get(), &count);
        std::vector<hb_glyph_info_t> copy(count);
        std::copy_n(characters, count, copy.data());
        return copy;
    }

    // Gives the width.
    int set(const FontStyle& style, std::string_view line, std::vector<Glyph>& glyphs) {
        int pen = 0;
        const Face* run_face = nullptr;
        std::size_t run_start = 0;
        const auto start_run = [&](const Face* face, std::size_t start) {
            shape(style, run_face, line.substr(run_start, start - run_start), pen, glyphs);
            run_face = face;
            run_start = start;
        };
        for (const hb_glyph_info_t& character : characters_of(line)) {
            const Face* face = face_for(style, std::max<char32_t>(character.codepoint, ' '));
            if (const SystemFonts::Lent* const lent = face ? nullptr : borrowed(style, character.codepoint)) {
                start_run(nullptr, character.cluster);
                glyphs.push_back({nullptr, 0, {pen - style.em / 2, style.em / 2 - 2 * style.em}, &lent->square});
                pen = std::min(pen + lent->advance, INT32_MAX / 4);
                continue;
            }
            if (!face) {
                warn_once(style.wide_family.empty() ? style.family : style.wide_family,
                          "no installed font has some of the characters, which are drawn as boxes; fonts-noto-cjk has "
                          "Chinese and Korean");
                face = named(style.family, style.bold);
            }
            if (face != run_face) { start_run(face, character.cluster); }
        }
        start_run(nullptr, line.size());
        return pen;
    }

private:
    void warn_once(const std::string& font, const std::string& cause) {
        if (warned_.insert(folded(font) + cause).second) { warn_(error_in("font \"" + font + "\"", cause)); }
    }

    const Face* match(const std::string& family, bool bold, char32_t character) {
        const std::optional<SystemFonts::Found> found = system_.match(family, bold, character);
        if (!found) { return nullptr; }
        Face& face = faces_[{found->path, found->index}];
        if (!face.outlines && FT_New_Face(freetype_.get(), found->path.c_str(), found->index, &face.outlines) == 0) {
            const Owned<hb_blob_t> blob(hb_blob_create_from_file(found->path.c_str()), hb_blob_destroy);
            const Owned<hb_face_t> tables(hb_face_create(blob.get(), found->index), hb_face_destroy);
            face.shaper = {hb_font_create(tables.get()), hb_font_destroy};
            face.family = found->family;
        }
        return face.outlines != nullptr && face.outlines->units_per_EM != 0 ? &face : nullptr;
    }

    void shape(const FontStyle& style, const Face* face, std::string_view run, int& pen, std::vector<Glyph>& glyphs) {
        if (!face) { return; }
        static constexpr std::array<hb_feature_t, 2> plain{
            {{HB_TAG('k', 'e', 'r', 'n'), 0, 0, ~0U}, {HB_TAG('l', 'i', 'g', 'a'), 0, 0, ~0U}}};
        std::string visible(run);
        std::ranges::replace_if(visible, [](unsigned char c) { return c < ' '; }, ' ');
        load(visible);
        hb_buffer_guess_segment_properties(buffer_.get());
        hb_shape(face->shaper.get(), buffer_.get(), plain.data(), plain.size());
        unsigned count = 0;
        const hb_glyph_info_t* shaped = hb_buffer_get_glyph_infos(buffer_.get(), &count);
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer_.get(), &count);
        const auto across = [&](long units) { return round_to_int(face->in_pixels(units, style.em) * style.stretch); };
        for (unsigned i = 0; i < count; ++i) {
            glyphs.push_back(
                {face,
                 shaped[i].codepoint,
                 {pen + across(places[i].x_offset), -round_to_int(face->in_pixels(places[i].y_offset, style.em))}});
            pen = std::min(pen + across(places[i].x_advance), INT32_MAX / 4);
        }
    }

    const Warn& warn_;
    SystemFonts system_;
    Owned<FT_LibraryRec_> freetype_;
    Owned<hb_buffer_t> buffer_{hb_buffer_create(), hb_buffer_destroy};
    std::map<std::pair<std::string, int>, Face> faces_;
    std::map<std::pair<std::string, bool>, const Face*> by_name_;
    std::map<std::tuple<const Face*, std::string, char32_t>, const Face*> by_character_;
    std::vector<const Face*> fallbacks_;
    std::map<std::tuple<char32_t, int, bool>, std::optional<SystemFonts::Lent>> borrowed_;
    std::set<std::string> warned_;
};

Fonts::Fonts(Warn warn) : warn_(std::move(warn)) {}
Fonts::~Fonts() = default;

Fonts::Library& Fonts::library() {
    if (!library_) { library_ = std::make_unique<Library>(warn_); }
    return *library_;
}

int Fonts::line_height(const FontStyle& style) {
    const Face* face = library().named(style.family, style.bold);
    if (!face) { return style.em; }
    return round_to_int(face->in_pixels(face->outlines->ascender, style.em)) +
           round_to_int(face->in_pixels(-face->outlines->descender, style.em));
}

int Fonts::width_of(const FontStyle& style, std::string_view line) {
    std::vector<Glyph> glyphs;
    return line.empty() ? 0 : library().set(style, line, glyphs);
}

bool Fonts::covers(const FontStyle& style, std::string_view line) {
    return std::ranges::all_of(library().characters_of(line), [&](const hb_glyph_info_t& character) {
        return character.codepoint < ' ' || library().face_for(style, character.codepoint) != nullptr ||
               library().borrowed(style, character.codepoint) != nullptr;
    });
}

Image Fonts::draw(const FontStyle& style, std::string_view line) {
    std::vector<Glyph> glyphs;
    const int margin = margin_of(style);
    Image image(
        {std::min(library().set(style, line, glyphs), widest_line) + 2 * margin, line_height(style) + 2 * margin});
    const Face* own = library().named(style.family, style.bold);
    if (!own) { return image; }
    const ScreenPoint start{margin, margin + round_to_int(own->in_pixels(own->outlines->ascender, style.em))};
    const FT_Matrix stretch{static_cast<FT_Fixed>(style.stretch * 65536), 0, 0, 65536};
    for (const Glyph& glyph : glyphs) {
        if (glyph.lent) {
            stamp(start + glyph.at, glyph.lent->size(), image,
                  [&](int x, int y) { return alpha_of(glyph.lent->at(x, y)); });
            continue;
        }
        FT_Face face = glyph.face->outlines;
        if (glyph.at.x > widest_line || FT_Set_Pixel_Sizes(face, 0, style.em) != 0 ||
            FT_Load_Glyph(face, glyph.index, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0) {
            continue;
        }
        FT_Outline_Transform(&face->glyph->outline, &stretch);
        if (FT_Render_Glyph(face->glyph, FT_RENDER_MODE_LIGHT) == 0) { stamp(*face->glyph, start + glyph.at, image); }
    }
    return image;
}

} // namespace craterline
