#pragma once

#include <memory>
#include <string>

#include "base/error.hpp"
#include "base/image.hpp"

namespace craterline {

// An installed typeface. One thread at a time may use it.
class Font {
public:
    // `pattern` is fontconfig's, such as "Liberation Sans:bold"; the closest installed font is taken.
    static Result<Font> open(const std::string& pattern);
    Font(Font&& other) noexcept;
    Font& operator=(Font&& other) noexcept;
    ~Font();

    // One line of UTF-8, in white with a dark outline so that it reads on any ground. `size` is the em in pixels.
    Image draw_label(std::string_view text, int size);

private:
    struct Face;
    explicit Font(std::unique_ptr<Face> face);

    std::unique_ptr<Face> face_;
};

} // namespace craterline
