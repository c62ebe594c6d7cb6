mod cheapest;
mod general;
mod quads;
