#version 330 core

uniform sampler2DRect canvas;

noperspective out vec2 texel;

// One quad over the whole viewport, which is the letterbox.
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    texel = vec2(corner.x, 1.0 - corner.y) * vec2(textureSize(canvas));
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
