#include "formats/generals/ini.hpp"

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/text/plain_text.hpp"

namespace craterline::generals {
namespace {

constexpr std::string_view ini_separators = " \t=";
constexpr std::size_t most_ini_faults = 100;

// Fields that the game knows, and that nothing here has a use for or that are all read alike.
constexpr std::string_view other_language_fields =
    " LocalFontFile MilitaryCaptionSpeed MilitaryCaptionDelayMS NativeDebugDisplay ResolutionFontSizeMethod"
    " CopyrightFont MessageFont MilitaryCaptionFont MilitaryCaptionTitleFont SuperweaponCountdownNormalFont"
    " SuperweaponCountdownReadyFont NamedTimerCountdownNormalFont NamedTimerCountdownReadyFont DrawableCaptionFont"
    " DefaultDisplayStringFont DrawGroupInfoFont CreditsTitleFont CreditsMinorTitleFont CreditsNormalFont ";
constexpr std::string_view other_scheme_fields =
    " Side BuildUpClockColor CommandBarBorderColor ButtonBorderBuildColor ButtonBorderActionColor"
    " ButtonBorderUpgradeColor ButtonBorderSystemColor ";
constexpr std::string_view other_animation_fields = " Name Animation Duration FinalPos ";
constexpr std::string_view scheme_rectangles = " Options Worker Chat Beacon General UAttack MinMax Money PowerBar ";
constexpr std::string_view scheme_buttons = " OptionsButton IdleWorkerButton BuddyButton BeaconButton GeneralButton ";
constexpr std::string_view other_scheme_images =
    " ExpBarForegroundImage RightHUDImage PowerPurchaseImage QueueButtonImage CommandMarkerImage GenArrow"
    " GenBarButtonIn GenBarButtonOn MinMaxButtonEnable MinMaxButtonHightlited MinMaxButtonPushed"
    " UAttackButtonEnable UAttackButtonHightlited UAttackButtonPushed"
    " ToggleButtonUpOn ToggleButtonUpIn ToggleButtonUpPushed ToggleButtonDownOn ToggleButtonDownIn"
    " ToggleButtonDownPushed ";

// Whether the key is one of `names` with one of the endings.
bool is_among(std::string_view key, std::string_view names, std::initializer_list<std::string_view> endings = {""}) {
    return std::ranges::any_of(endings, [&](std::string_view ending) {
        return key.ends_with(ending) &&
               names.find(fmt::format(" {} ", key.substr(0, key.size() - ending.size()))) != std::string_view::npos;
    });
}

// The first error sticks, and ends the reading.
class IniReader {
public:
    IniReader(std::string name, std::string_view text) : name_(std::move(name)), left_(text) {}

    Result<Ini> read() {
        Ini ini;
        while (next_line()) {
            if (key_ == "MappedImage") {
                ini.images.push_back(mapped_image());
            } else if (key_ == "HeaderTemplate") {
                ini.templates.push_back(header_template());
            } else if (key_ == "Language") {
                ini.language = language();
            } else if (key_ == "ControlBarScheme") {
                ini.schemes.push_back(scheme());
            } else if (key_.starts_with('#') || key_.starts_with("//")) {
                refuse("a comment starts with ; and the game stops at any other kind");
            } else {
                refuse(fmt::format(
                    "\"{}\" starts no block of the GUI: MappedImage, HeaderTemplate, Language or ControlBarScheme",
                    excerpt(key_)));
            }
        }
        if (error_) { return fail(*error_); }
        ini.faults = std::move(faults_);
        return ini;
    }

private:
    void refuse(std::string cause) {
        if (!error_) { error_ = error_at_line(name_, line_, std::move(cause)); }
    }

    bool next_line() {
        for (key_ = {}; key_.empty() && !left_.empty() && !error_; ++line_) {
            rest_ = take_line(left_);
            rest_ = rest_.substr(0, rest_.find(';'));
            key_ = take_word(rest_, ini_separators);
        }
        return !key_.empty();
    }

    // `read_field` says whether it knew the key.
    template <class ReadField>
    void read_block(ReadField read_field) {
        const std::size_t start = line_;
        const std::string_view kind = key_;
        while (next_line()) {
            if (faults_.size() == most_ini_faults) { refuse("too many of its fields are unknown"); }
            if (folded(key_) == "end") { return; }
            if (key_ == kind) { refuse(fmt::format("the {} on line {} has no End", kind, start)); }
            if (!read_field()) {
                faults_.push_back(error_at_line(
                    name_, line_,
                    fmt::format("a {} has no field \"{}\", and the game stops at it", kind, excerpt(key_))));
            }
        }
        if (!error_) {
            error_ = error_at_line(name_, start, fmt::format("the file ends before the End of this {}", kind));
        }
    }

    std::string word(std::string_view between = ini_separators) {
        const std::string_view found = take_word(rest_, between);
        if (found.empty()) { refuse(fmt::format("{} lacks a value", excerpt(key_))); }
        return std::string(found);
    }

    std::string quotable() {
        const std::size_t start = rest_.find_first_not_of(ini_separators);
        if (start == std::string_view::npos || rest_[start] != '"') { return word(); }
        const std::size_t end = std::min(rest_.find('"', start + 1), rest_.size());
        const std::string_view text = rest_.substr(start + 1, end - start - 1);
        rest_.remove_prefix(std::min(end + 1, rest_.size()));
        return std::string(text);
    }

    int number(int most = limits::window_coordinate) {
        const std::string text = word(" \t=:");
        const std::optional<int> value = leading_integer(text);
        if (value && *value >= -most && *value <= most) { return *value; }
        refuse(fmt::format("{} needs a number up to {}, not \"{}\"", excerpt(key_), most, excerpt(text)));
        return 0;
    }

    int labelled(std::string_view label) {
        if (folded(word(" \t=:")) != folded(label)) {
            refuse(fmt::format("{} lacks \"{}:\", or has it out of order", excerpt(key_), label));
        }
        return number();
    }

    bool yes() {
        const std::string text = folded(word());
        if (text != "yes" && text != "no") {
            refuse(fmt::format("{} needs Yes or No, not \"{}\"", excerpt(key_), excerpt(text)));
        }
        return text == "yes";
    }

    ScreenPoint point() { return {labelled("X"), labelled("Y")}; }
    FontChoice font() { return {quotable(), number(limits::font_points), yes()}; }

    template <class Target, class Read>
    bool field(std::string_view name, Target& target, Read read) {
        if (key_ == name) { target = read(); }
        return key_ == name;
    }

    MappedImage mapped_image() {
        MappedImage image{.name = word(), .file = name_, .line = line_};
        const auto side = [&] { return number(); };
        const auto rotated = [&] {
            const std::string status = folded(word());
            if (status != "none" && status != "raw_texture" && status != "rotated_90_clockwise") {
                refuse(fmt::format("Status must be NONE or ROTATED_90_CLOCKWISE, not \"{}\"", excerpt(status)));
            }
            return status == "rotated_90_clockwise";
        };
        read_block([&] {
            return field("Texture", image.texture, [&] { return quotable(); }) ||
                   field("TextureWidth", image.texture_width, side) ||
                   field("TextureHeight", image.texture_height, side) || field("Status", image.rotated, rotated) ||
                   field("Coords", image.coords, [&] {
                       return TexelRect{labelled("Left"), labelled("Top"), labelled("Right"), labelled("Bottom")};
                   });
        });
        return image;
    }

    HeaderTemplate header_template() {
        HeaderTemplate header{word()};
        read_block([&] {
            return field("Font", header.font.name, [&] { return quotable(); }) ||
                   field("Point", header.font.points, [&] { return number(limits::font_points); }) ||
                   field("Bold", header.font.bold, [&] { return yes(); });
        });
        return header;
    }

    // Most of its fields are for other parts of the game.
    Language language() {
        Language settings;
        const auto adjustment = [&] {
            const std::string text = word();
            double read = NAN;
            read_decimal(text, read);
            const auto value = static_cast<float>(read);
            if (!std::isfinite(value)) { refuse(fmt::format("{} needs a number, not \"{}\"", key_, excerpt(text))); }
            return value;
        };
        read_block([&] {
            return field("ResolutionFontAdjustment", settings.font_adjustment, adjustment) ||
                   field("UnicodeFontName", settings.unicode_font, [&] { return quotable(); }) ||
                   field("UseHardWordWrap", settings.hard_wrap, [&] { return yes(); }) ||
                   field("DefaultWindowFont", settings.window_font, [&] { return font(); }) ||
                   field("TooltipFontName", settings.tooltip_font, [&] { return font(); }) ||
                   is_among(key_, other_language_fields);
        });
        return settings;
    }

    ControlBarScheme::Part image_part() {
        ControlBarScheme::Part part{.line = line_};
        read_block([&] {
            return field("Position", part.position, [&] { return point(); }) ||
                   field("Size", part.size, [&] { return point(); }) ||
                   field("ImageName", part.image, [&] { return word(); }) ||
                   field("Layer", part.layer, [&] { return number(); });
        });
        return part;
    }

    ControlBarScheme scheme() {
        ControlBarScheme bar{word()};
        const auto read_part_or = [&](std::string_view other_fields) {
            if (key_ != "ImagePart") { return is_among(key_, other_fields); }
            bar.parts.push_back(image_part());
            return true;
        };
        read_block([&] {
            if (key_ == "ScreenCreationRes") {
                bar.resolution = point();
                if (std::min(bar.resolution.x, bar.resolution.y) < 1) {
                    refuse("ScreenCreationRes must be at least 1 by 1");
                }
            } else if (key_ == "AnimatingPart") {
                read_block([&] { return read_part_or(other_animation_fields); });
            } else if (is_among(key_, scheme_rectangles, {"UL", "LR"})) {
                bar.points[std::string(key_)] = point();
            } else if (is_among(key_, scheme_buttons, {"Enable", "Hightlited", "Pushed", "Disabled"}) ||
                       is_among(key_, other_scheme_images)) {
                bar.images[std::string(key_)] = {std::string(take_word(rest_, ini_separators)), line_};
            } else {
                return read_part_or(other_scheme_fields);
            }
            return true;
        });
        return bar;
    }

    std::string name_;
    std::string_view left_, key_, rest_;
    std::size_t line_ = 0;
    std::optional<Error> error_;
    std::vector<Error> faults_;
};

} // namespace

void MappedImage::overwrite_with(const MappedImage& later) {
    const auto take = [&](auto field) {
        if (later.*field) { this->*field = later.*field; }
    };
    take(&MappedImage::texture);
    take(&MappedImage::texture_width);
    take(&MappedImage::texture_height);
    take(&MappedImage::coords);
    take(&MappedImage::rotated);
    std::tie(name, file, line) = std::tie(later.name, later.file, later.line);
}

Size MappedImage::own_size() const {
    const Size size = coords.value_or(TexelRect()).size();
    return rotated.value_or(false) ? Size{size.height, size.width} : size;
}

Result<Ini> parse_ini(const File& file) {
    CRL_TRY(const File text, plain_text_of(file));
    return IniReader(file.name, as_text(text.bytes)).read();
}

} // namespace craterline::generals
