/* All that CLACK_HOT marks, as in devkitARM's own script. */
*(.iwram)
