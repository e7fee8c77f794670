#pragma once

#include "tools/browser/canvas_paint.hpp"
#include "tools/browser/drag.hpp"
#include "tools/browser/previews/preview.hpp"

namespace craterline::browse {

// A preview of one picture at a time, which the user pans and zooms.
class PicturePreview : public Preview {
public:
    void resize(Size canvas, double density) override;
    Result<void> draw(ImageView canvas) override;
    Result<Image> thumbnail(Size /*size*/) override { return picture_; }
    void carry_on_from(const Preview& earlier) override;

protected:
    // Fitting enlarges by a whole factor, up to `most_fitted`.
    explicit PicturePreview(int most_fitted);

    void show(Image premultiplied);
    const Image& picture() const { return picture_; }
    void add_backdrop_choice();
    Backdrop backdrop() const { return backdrop_ ? static_cast<Backdrop>(backdrop_->value) : Backdrop::checks; }
    Size canvas_size() const { return canvas_; }
    double density() const { return density_; }

    // Canvas pixels to a texel; none while the picture is fitted.
    std::optional<double> chosen_scale() const;
    double scale() const;
    // `from` is the scale that the user now sees.
    void step_zoom(int steps, double from);
    ScreenRect on_canvas(TexelRect area) const;
    TexelPoint texel_at(ScreenPoint point) const;
    // None off the picture.
    std::optional<TexelPoint> pointed_at() const;
    // Pans to it, unless it shows already.
    void bring_into_view(TexelRect area);

    void take(const InputEvent& event) override;
    virtual void clicked(TexelPoint /*texel*/) {}

private:
    ScreenPoint corner() const;
    void pan_by(double right, double down);

    int most_fitted_;
    Control& zoom_;
    const Control* backdrop_ = nullptr;
    Image picture_;
    Size canvas_{1, 1};
    double density_ = 1;
    Point<Texels, double> pan_; // from the picture's middle to what is in the canvas's
    Drag drag_;
};

} // namespace craterline::browse
