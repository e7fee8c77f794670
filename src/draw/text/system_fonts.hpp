#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/image.hpp"

namespace craterline {

// Where fonts come from: fontconfig, or on the web the bundled family and the browser.
class SystemFonts {
public:
    struct Found {
        std::string path, family;
        int index = 0;
    };
    // One character in white, in a square of twice the em, with the pen half an em from its left and its bottom.
    struct Lent {
        Image square;
        int advance = 0;
    };

    SystemFonts();

    // The nearest that there is. With a character, one that has it comes first.
    std::optional<Found> match(const std::string& family, bool bold, char32_t character) const;
    // A browser gives out no font file, but draws with any.
    static std::optional<Lent> lend(char32_t character, int em, bool bold);

private:
    std::shared_ptr<void> config_;
};

} // namespace craterline
