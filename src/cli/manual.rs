//! `brittle completions` and `brittle man`, both made from the definitions behind `--help`.

use super::failure::{Answer, Failure};
use clap::Command;
use clap_mangen::Man;
use std::io::Write;

pub fn completions(
    shell: clap_complete::Shell,
    mut command: Command,
    out: &mut dyn Write,
) -> Result<Answer, Failure> {
    // Into memory first, because clap_complete panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "brittle", &mut script);
    out.write_all(&script)?;
    Ok(Answer::Yes)
}

/// One page that holds every subcommand's options too.
pub fn man_page(command: Command, out: &mut dyn Write) -> Result<Answer, Failure> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    for tool in command.get_subcommands_mut() {
        preformatted(
            &format!("BRITTLE {}", tool.get_name().to_uppercase()),
            &tool.render_help().to_string(),
            out,
        )?;
    }
    for part in command.get_after_help().map(ToString::to_string).unwrap_or_default().split("\n\n") {
        let (heading, text) = part.split_once(":\n").unwrap_or(("NOTES", part));
        preformatted(&heading.to_uppercase(), text, out)?;
    }
    Ok(Answer::Yes)
}

fn preformatted(heading: &str, text: &str, out: &mut dyn Write) -> std::io::Result<()> {
    writeln!(out, ".SH \"{heading}\"\n.nf")?;
    // `\&` keeps a line that begins with a dot or a quote from being read as a request.
    for line in text.lines() {
        writeln!(out, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-"))?;
    }
    writeln!(out, ".fi")
}
