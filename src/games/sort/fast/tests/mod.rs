//! Every bound and every pruning rule, against exhaustive search on the plain rules.

mod digging;
mod endings;
mod positions;
mod rare;
mod solves;
mod sweeps;

use crate::games::sort::testing::puzzle;
