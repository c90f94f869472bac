// Colours, weights, normals and light. Positions, texture coordinates and gradients always have 32 bits.
@if(HALF) alias half = f16;
@if(!HALF) alias half = f32;

alias half2 = vec2<half>;
alias half3 = vec3<half>;
alias half4 = vec4<half>;
