#version 330 core

out vec2 place;

// One quad over the whole viewport, which is the letterbox.
void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}
