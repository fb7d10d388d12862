#version 330 core

uniform sampler2DRect canvas;
// Pixels a texel, and at least 1.
uniform float scale;

noperspective in vec2 texel;

out vec4 pixel;

// At a scale such as 4.5, the nearest texel would make some 4 pixels wide and some 5, and a moving
// ball would shimmer. Instead a pixel on a seam mixes its two texels by the area that each covers.
void main() {
    vec2 seam = roundEven(texel);
    pixel = texture(canvas, seam + clamp((texel - seam) * scale, -0.5, 0.5));
}
