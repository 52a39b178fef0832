//! Cubically: the command table, checks as you type, runs, cases and the golfer.

mod cases;
mod check;
mod golf;
mod golf_goal;
mod literals;
mod picture;
mod session;
mod work;
