mod general;
mod quads;
