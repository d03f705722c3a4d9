/* What clack_self_test computes in a correct build. Written by `./dev determinism --pin`. */
#ifdef CLACK_FIXED
#define CK_EXPECTED_HASH 0xDE3F4837U
#else
#define CK_EXPECTED_HASH 0x45BB24ECU
#endif
