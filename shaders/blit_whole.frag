#version 330 core

uniform sampler2D canvas;

in vec2 place;

out vec4 pixel;

// At a whole-number scale every pixel lies within one texel.
void main() {
    pixel = texture(canvas, place);
}
