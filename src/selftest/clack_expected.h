/* What clack_self_test computes in a correct build. Written by `./dev determinism --pin`. */
#ifdef CLACK_FIXED
#define CK_EXPECTED_HASH 0xB795531FU
#else
#define CK_EXPECTED_HASH 0x510D4D65U
#endif
