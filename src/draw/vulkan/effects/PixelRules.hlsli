// draw/pixel_rules.hpp and base/pixel.hpp, in the same integers.

uint4 multiply(uint4 a, uint4 b) { return (a * b + 127) / 255; }
uint4 scale(uint4 p, uint factor) { return (p * factor + 127) / 255; }
uint4 add_saturated(uint4 a, uint4 b) { return min(a + b, 255); }

uint4 tint(uint4 p, uint mask, uint4 player) {
    uint3 loss = (mask * 257 * ((255 - player.rgb) * 257 / 2)) >> 16;
    return uint4(p.rgb - ((p.rgb * loss + 16384) >> 15), p.a);
}

uint4 hallucinate(uint4 p) {
    uint luma = (77 * p.r + 151 * p.g + 28 * p.b + 128) >> 8;
    return uint4(min((luma * uint3(48, 72, 170)) >> 6, p.aaa), p.a);
}

uint4 fill_shape(uint4 p, uint4 filling, uint amount) {
    return add_saturated(scale(p, 255 - amount), scale(scale(filling, p.a), amount));
}

uint between(uint a, uint b, uint weight) { return (a * (256 - weight) + b * weight + 128) >> 8; }
