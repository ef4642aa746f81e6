//! Water sort and ball sort.

mod bottle;
mod canonical;
mod color_names;
mod deal;
mod edits;
mod fast;
mod fields;
mod game;
mod glance;
mod infer;
mod introduce;
mod layout;
mod level;
mod likeness;
mod mapping;
mod mechanics;
mod notation;
mod ordered;
mod pddl;
mod portrait;
mod pressure;
mod read;
mod rules;
mod scene;
mod shapes;
mod shown;
mod terms;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod view;
mod written;

pub use level::Level;
