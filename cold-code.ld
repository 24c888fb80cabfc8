/* See build.rs. A pattern that matches too much or too little costs some memory and nothing else.
   Symbols spell a path either as `7history4read` or as `history..read`. */
SECTIONS {
  .text.cold : {
    /* The tools, and the crates that only they use. */
    *(.text.*author* .text.*audit* .text.*history*read* .text.*history*report* .text.*thread6scoped*)
    *(.text.*3cli5solve* .text.*3cli5check* .text.*3cli6manual* .text.*3cli6replay* .text.*3cli3run* .text.*3cli6scores*)
    *(.text.*rayon* .text.*crossbeam* .text.*csv* .text.*walkdir* .text.*clap_complete* .text.*clap_mangen* .text.*roff*)
    *(.text.*notify* .text.*3mio* .text.*toml_edit* .text.*toml_writer* .text.*toml*deserializer* .text.*num_bigint*)
    /* Reading runs back, other encodings, and sorting long lists. */
    *(.text.*serde*2de* .text.*serde*..de..* .text.*serde_json*read* .text.*serde_json5value* .text.*snapshot*)
    *(.text.*3run6resume* .text.*3run7archive* .text.*record7summary* .text.*encoding_rs* .text.*chrono6format*parse*)
    *(.text.*sort*quicksort* .text.*sort*drift* .text.*sort*median* .text.*sort*heapsort* .text.*smallsort*_stable*)
    /* Screens other than the map. */
    *(.text.*screens*replay* .text.*screens*options* .text.*screens*runs* .text.*cauldron* .text.*2ui5watch*)
    *(.text.*modes*loot* .text.*modes*inventory* .text.*modes*ending* .text.*modes*mixing*)
    /* Errors, help and backtraces. */
    *(.text.*17annotate_snippets* .text.*clap_builder6output*help* .text.*clap_builder6output5usage* .text.*clap_builder5error*)
    *(.text.*backtrace_rs* .text.*5gimli4read* .text.*addr2line* .text.*miniz_oxide* .text.*rustc_demangle*)
    *(.text.*anstream* .text.*strsim* .text.*fmt..Debug* .text.*flt2dec* .text.*7process*Command*)
  }
} INSERT AFTER .text;
