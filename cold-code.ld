/* Linux maps a program in runs of 64 KiB, so code that playing never calls takes memory if it lies among code that
   it does call. This sets such code apart, by words in its functions' names. A name that is missing or out of date
   costs only memory. */
SECTIONS {
  .text.solving : { *(.text.*solver* .text.*descent*draft* .text.*generator* .text.*rayon* .text.*num_bigint*) }
  .text.auditing : { *(.text.*audit* .text.*log*report* .text.*log*read* .text.*csv* .text.*encoding_rs*) }
  .text.tools : {
    *(.text.*cli5solve* .text.*clap_complete* .text.*clap_mangen* .text.*help_template* .text.*annotate_snippets*)
    *(.text.*indicatif* .text.*7console* .text.*toml_edit* .text._ZN3zip* .text.*zlib_rs* .text.*walkdir*)
    *(.text.*notify* .text.*mpmc*)
  }
  .text.panics : { *(.text.*gimli* .text.*backtrace_rs* .text.*rustc_demangle* .text.*fmt..Debug*) }
  .text.long_lists : {
    *(.text.*sort*unstable* .text.*sort*pivot* .text.*sort*merge* .text.*BalancingContext*)
    *(.text.*quicksort*)
    *(.text.*drift4sort*)
    *(.text.*driftsort_main*)
  }
} INSERT AFTER .text;
