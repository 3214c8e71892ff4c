// flags: -fauto-map-locations -fauto-bind-uniforms -fubo-binding-base 8
#version 460
in vec2 uv;
layout(location = 1) in float fixed_in_place;
in float after_it;
out vec4 color;
uniform sampler2D unused;
uniform sampler2D albedo;
layout(binding = 0) uniform sampler2D fixed_binding;
uniform Material { float gain; };
void main() { color = texture(albedo, uv) * gain; }
