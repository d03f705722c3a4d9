ENTRY(start)

MEMORY {
    ROM (rx) : ORIGIN = 0x08000000, LENGTH = 32M
    EWRAM (rw) : ORIGIN = 0x02000000, LENGTH = 256K
    IWRAM (rwx) : ORIGIN = 0x03000000, LENGTH = 32K - 256 /* the rest is the BIOS's */
}

SECTIONS {
    .start : { KEEP(*(.start)) } > ROM

    /* Lowest, so that a deeper stack runs on into the mirror of EWRAM's unused top, and not into code. */
    .stack (NOLOAD) : { . += 2K; stack_top = .; } > IWRAM

    .iwram : ALIGN(4) {
        iwram_start = .;
        *memory.o(.text.memcpy .text.memset)
        *libgcc.a:_udivsi3.o(.text)
        *libgcc.a:_divsi3.o(.text)
        INCLUDE hot.ld
        *(.data .data.*)
        . = ALIGN(4);
    } > IWRAM AT > ROM
    iwram_image = LOADADDR(.iwram);
    iwram_image_end = iwram_image + SIZEOF(.iwram);

    .text : { *(.text .text.* .rodata .rodata.*) } > ROM

    .iwram_bss (NOLOAD) : { *(.bss.iwram) . = ALIGN(4); iwram_end = .; } > IWRAM

    .bss (NOLOAD) : {
        ewram_start = .;
        *(.bss.mailbox)
        *(.bss .bss.* COMMON)
        . = ALIGN(4);
        ewram_end = .;
    } > EWRAM

    /DISCARD/ : { *(.ARM.exidx*) }
}
