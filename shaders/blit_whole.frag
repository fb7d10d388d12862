#version 330 core

uniform sampler2DRect canvas;

noperspective in vec2 texel;

out vec4 pixel;

// At a whole-number scale every pixel lies within one texel.
void main() {
    pixel = texture(canvas, texel);
}
