/* What a stack of boxes spends its time in, by `./dev gba --profile`. */
*clack_fixed.o(.text.ck_times)
