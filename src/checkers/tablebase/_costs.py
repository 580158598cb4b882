"""What a build takes."""

# A finished folder, rounded up.
DISK_MEGABYTES = {2: 1, 3: 1, 4: 2, 5: 63, 6: 886, 7: 1577, 8: 12000}
