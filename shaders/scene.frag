#version 330 core

uniform sampler2DRect atlas;

in vec2 texel;
flat in vec4 color;

out vec4 pixel;

// A pixel that an edge crosses gets the share of it that is covered, so an edge can move by less
// than a pixel. Linear filtering does the sum, once the sample is pulled towards the nearest seam.
void main() {
    vec2 seam = roundEven(texel);
    vec2 sharp = seam + clamp((texel - seam) / fwidth(texel), -0.5, 0.5);
    float coverage = texture(atlas, sharp).r;
    pixel = vec4(color.rgb, color.a * coverage);
}
