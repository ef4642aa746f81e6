//! The bounds, the exact searches and the beam, against exhaustive search on the plain rules.

mod eight;
mod general;
mod resumed;
