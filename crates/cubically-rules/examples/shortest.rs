//! Prints the length of the shortest Python expression in `n` for some pairs, or `none`, as the
//! benchmark's side of a race with other enumerators.
//!
//! ```sh
//! cargo run --release -p oddball-cubically-rules --example shortest -- 9 12 3:16 8:71 21:448
//! ```

use std::error::Error;

use oddball_cubically_rules::enumerate::shortest_python;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [max_literal, max_length, pairs @ ..] = &arguments[..] else {
        return Err("give the largest literal, the greatest length, and INPUT:OUTPUT pairs".into());
    };
    let mut all = Vec::new();
    for pair in pairs {
        let (input, output) = pair.split_once(':').ok_or("a pair is INPUT:OUTPUT")?;
        all.push((input.parse()?, output.parse()?));
    }
    let length = shortest_python(&all, max_literal.parse()?, max_length.parse()?);
    println!("{}", length.map_or("none".into(), |it| it.to_string()));
    Ok(())
}
