/* What clack_self_test computes in a correct build. Written by `./dev determinism --pin`. */
#ifdef CLACK_FIXED
#define CK_EXPECTED_HASH 0x0AFFE6D5U
#else
#define CK_EXPECTED_HASH 0x0DEC32F4U
#endif
