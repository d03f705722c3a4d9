/* What wheels and hinges on tiles spend their time in, by `./dev gba --profile`. */
*clack_fixed.o(.text.ck_times)
