#version 330 core

layout(location = 0) in vec2 corner_position;
layout(location = 1) in vec2 corner_texel;
layout(location = 2) in vec4 corner_color;

out vec2 texel;
flat out vec4 color;

void main() {
    texel = corner_texel;
    color = corner_color;
    gl_Position = vec4(corner_position, 0.0, 1.0);
}
