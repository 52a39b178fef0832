//! Cubically: the command table, checks as you type, runs and cases.

mod cases;
mod check;
mod literals;
mod picture;
mod session;
