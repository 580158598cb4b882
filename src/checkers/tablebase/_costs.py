"""What a build takes, rounded up. docs/performance.md says how the figures were found."""

DISK_MEGABYTES = {2: 1, 3: 1, 4: 2, 5: 63, 6: 886, 7: 1577, 8: 10_100}  # of a finished folder

# For the builds that are long enough to need one.
FORECASTS = {
    pieces: (
        f"For {pieces} pieces, expect about {minutes} minutes of one core on top of "
        f"{pieces - 1} pieces, {memory} GB of memory on two threads and up to {more} GB for each "
        f"further one, and {DISK_MEGABYTES[pieces]:,} MB of disk in all"
    )
    for pieces, minutes, memory, more in [(7, 10, 1.3, 0.3), (8, 45, 8, 2.5)]
}
