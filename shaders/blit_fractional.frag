#version 330 core

uniform sampler2D canvas;
uniform vec2 canvas_size;
// Pixels a texel, and at least 1.
uniform vec2 scale;

in vec2 place;

out vec4 pixel;

// At a scale such as 4.5, the nearest texel would make some 4 pixels wide and some 5, and a moving
// ball would shimmer. Instead a pixel on a seam mixes its two texels by the area that each covers.
void main() {
    vec2 texel = place * canvas_size;
    vec2 seam = floor(texel + 0.5);
    vec2 sharp = seam + clamp((texel - seam) * scale, -0.5, 0.5);
    pixel = texture(canvas, sharp / canvas_size);
}
