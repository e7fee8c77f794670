#include "draw/text/system_fonts.hpp"

#include <fontconfig/fontconfig.h>

#include "base/text.hpp"

namespace craterline {

SystemFonts::SystemFonts() : config_(FcInitLoadConfigAndFonts(), FcConfigDestroy) {}

std::optional<SystemFonts::Found> SystemFonts::match(const std::string& family, bool bold, char32_t character) const {
    auto* const config = static_cast<FcConfig*>(config_.get());
    const std::shared_ptr<FcPattern> wanted(FcPatternCreate(), FcPatternDestroy);
    const std::shared_ptr<FcCharSet> characters(FcCharSetCreate(), FcCharSetDestroy);
    const std::string asked = folded(family) == "courier" ? "Courier New" : family;
    FcPatternAddString(wanted.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(asked.c_str()));
    FcPatternAddInteger(wanted.get(), FC_WEIGHT, bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    FcPatternAddBool(wanted.get(), FC_SCALABLE, FcTrue);
    if (character != 0 && FcCharSetAddChar(characters.get(), character) != 0) {
        FcPatternAddCharSet(wanted.get(), FC_CHARSET, characters.get());
    }
    FcConfigSubstitute(config, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult outcome = FcResultNoMatch;
    const std::shared_ptr<FcPattern> found(FcFontMatch(config, wanted.get(), &outcome), FcPatternDestroy);
    FcChar8* file = nullptr;
    FcChar8* name = nullptr;
    int index = 0;
    if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &file) != FcResultMatch ||
        FcPatternGetString(found.get(), FC_FAMILY, 0, &name) != FcResultMatch) {
        return std::nullopt;
    }
    FcPatternGetInteger(found.get(), FC_INDEX, 0, &index);
    return Found{reinterpret_cast<const char*>(file), reinterpret_cast<const char*>(name), index};
}

std::optional<SystemFonts::Lent> SystemFonts::lend(char32_t /*character*/, int /*em*/, bool /*bold*/) {
    return std::nullopt;
}

} // namespace craterline
