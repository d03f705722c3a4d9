/* What clack_self_test computes in a correct build. Written by `./dev determinism --pin`. */
#ifdef CLACK_FIXED
#define CK_EXPECTED_HASH 0xF86F65AEU
#else
#define CK_EXPECTED_HASH 0x7FB5BD3EU
#endif
