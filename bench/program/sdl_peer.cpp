#include <SDL.h>

#include "peers.hpp"

namespace craterline::bench {
namespace {

using SdlSurface = std::shared_ptr<SDL_Surface>;

// SDL blends straight alpha, and so cannot add a sprite's glow.
Pixel straightened(Pixel p) {
    const unsigned alpha = alpha_of(p);
    const auto channel = [&](unsigned value) { return alpha == 0 ? 0 : std::min(value * 255 / alpha, 255U); };
    return rgba(channel(red_of(p)), channel(green_of(p)), channel(blue_of(p)), alpha);
}

SdlSurface surface_for(const PeerImage& image) {
    const bool has_alpha = image.operation != PeerOperation::copy && !image.even;
    const SdlSurface surface(
        SDL_CreateRGBSurfaceWithFormat(0, image.pixels.width(), image.pixels.height(), 32,
                                       has_alpha ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_XRGB8888),
        SDL_FreeSurface);
    std::ranges::transform(image.pixels.pixels(), static_cast<Pixel*>(surface->pixels), straightened);
    if (image.even) { SDL_SetSurfaceAlphaMod(surface.get(), alpha_of(image.pixels.at(0, 0))); }
    const SDL_BlendMode blend = image.operation == PeerOperation::add ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
    SDL_SetSurfaceBlendMode(surface.get(), image.operation == PeerOperation::copy ? SDL_BLENDMODE_NONE : blend);
    SDL_SetSurfaceRLE(surface.get(), has_alpha ? 1 : 0);
    return surface;
}

} // namespace

DrawFrame sdl_peer(const PeerLists& lists, ImageView target) {
    std::vector<SdlSurface> surfaces;
    std::ranges::transform(lists.images(), std::back_inserter(surfaces), surface_for);
    const SdlSurface picture(
        SDL_CreateRGBSurfaceWithFormatFrom(target.pixels, target.width, target.height, 32,
                                           static_cast<int>(target.stride * sizeof(Pixel)), SDL_PIXELFORMAT_XRGB8888),
        SDL_FreeSurface);
    return [&lists, surfaces = std::move(surfaces), picture](int frame) {
        for (const PeerBlit& blit : lists.frame(frame)) {
            SDL_Rect place{blit.at.x, blit.at.y, 0, 0};
            SDL_BlitSurface(surfaces[blit.image].get(), nullptr, picture.get(), &place);
        }
    };
}

} // namespace craterline::bench
