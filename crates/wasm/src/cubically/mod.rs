//! Cubically: the command table, checks as you type, runs and the golfer.

mod check;
mod golf;
mod picture;
mod session;
mod work;
