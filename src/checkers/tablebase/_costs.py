"""What a build takes. docs/performance.md says how the figures were found."""

# A finished folder, rounded up. That of 8 pieces is a projection.
DISK_MEGABYTES = {2: 1, 3: 1, 4: 2, 5: 63, 6: 886, 7: 1577, 8: 11_000}

# For the builds that are long enough to need one.
FORECASTS = {
    7: (
        "Measured for 7 pieces: about 5 minutes of one fast core on top of 6 pieces, "
        f"1.4 GB of memory and up to 0.3 GB more a thread, {DISK_MEGABYTES[7]:,} MB of disk in all"
    ),
    8: (
        "Projected for 8 pieces: about 40 minutes of one fast core on top of 7 pieces, "
        f"4.6 GB of memory and up to 2.5 GB more a thread, {DISK_MEGABYTES[8]:,} MB of disk in all"
    ),
}
